package golang_test

import (
	"fmt"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A variant is one choice of edition and options.
type variant struct {
	edition int
	reuse   string
	apply   bool
}

var (
	exact1   = variant{1, "none", false}
	reusing1 = variant{1, "kubernetes", false}
	exact2   = variant{2, "none", true}
	reusing2 = variant{2, "kubernetes", true}
)

// String names the variant's folder, such as "none1" or "kubernetes2apply".
func (v variant) String() string {
	if v.apply {
		return fmt.Sprintf("%s%dapply", v.reuse, v.edition)
	}
	return fmt.Sprintf("%s%d", v.reuse, v.edition)
}

func (v variant) args() []string {
	return []string{fmt.Sprint("--edition=", v.edition), "--opt=go.reuse=" + v.reuse, fmt.Sprint("--opt=go.apply=", v.apply)}
}

func allVariants() []variant {
	var all []variant
	for _, v := range []variant{exact1, reusing1, exact2, reusing2} {
		all = append(all, v, variant{v.edition, v.reuse, !v.apply})
	}
	return all
}

// byDefault gives the variants, or all that there are for the full matrix.
func byDefault(variants ...variant) []variant {
	if harness.Full() {
		return allVariants()
	}
	return variants
}

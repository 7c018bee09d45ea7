package formats

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/crdbind/crdbind/internal/pattern"
)

// isHostname takes letters and symbols of any script. A lone label may have a dash only as its second character.
func isHostname(text string) bool {
	const (
		sign = `[0-9\pL\pS]`
		lone = sign + `-?` + sign + `*`
		many = `(?:` + sign + `(?:[-0-9\pL\pS]*` + sign + `)?\.)+\pL{2,}`
	)
	tooLong := func(label string) bool { return len(label) > 63 }
	return len(text) <= 255 && !slices.ContainsFunc(strings.Split(text, "."), tooLong) &&
		pattern.Compile(`^(?:`+lone+`|`+many+`)$`).MatchString(text)
}

// withoutLeadingZeros lets Go's parser read what the server's older one does, such as 010.0.0.1.
func withoutLeadingZeros(address string) string {
	return pattern.Compile(`(^|[.:])0+([0-9a-fA-F])`).ReplaceAllString(address, "$1$2")
}

func isIPv4(text string) bool {
	return strings.Contains(text, ".") && net.ParseIP(withoutLeadingZeros(text)) != nil
}

func isIPv6(text string) bool { return strings.Contains(text, ":") && net.ParseIP(text) != nil }

func isCIDR(text string) bool {
	address, length, _ := strings.Cut(text, "/")
	most := uint64(32)
	if strings.Contains(address, ":") {
		most = 128
	}
	bits, err := strconv.ParseUint(length, 10, 64)
	return err == nil && bits <= most && net.ParseIP(withoutLeadingZeros(address)) != nil
}

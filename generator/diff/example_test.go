package diff_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/diff"
)

func ExampleCompare() {
	const dir = "../../fixtures/cases/diff-required-under-new-parent/"
	before, _, err := generator.Load(context.Background(), []string{dir + "old.yaml"}, generator.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	after, _, err := generator.Load(context.Background(), []string{dir + "new.yaml"}, generator.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}

	findings := diff.Compare(before, after)
	if err := diff.Write(os.Stdout, findings, diff.WriteOptions{Format: diff.Text}); err != nil {
		log.Fatal(err)
	}
	fmt.Println("fails:", diff.FailOnRisky.ReachedBy(findings))
	// Output:
	// Breaking: 2 changes (1 breaking, 1 safe).
	//
	// Kind Bakery (example.com)
	//   breaking  v1 spec.oven.racks: field "racks" is now required [required-added]
	//             witness: {"apiVersion":"example.com/v1","kind":"Bakery","metadata":{"name":"witness"},"spec":{"oven":{}}}
	//   safe      v1 spec.orders[].delivery: field "delivery" added [field-added]
	// fails: true
}

package golang_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/crdbind/crdbind/golden/golang/driver"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A tally counts trips by how they ended: "equal", or each sort of difference that reuse is documented to make.
type tally map[string]int

// checkTrips fails for each trip that changes its value, other than as documented for a variant that reuses types.
// warnings gives what generation said about a package.
func checkTrips(t *testing.T, trips []trip, replies []driver.Reply, warnings func(pkg string) string) {
	t.Helper()
	tallies, failures := map[string]tally{}, 0
	for i, trip := range trips {
		folder, _, _ := strings.Cut(trip.Package, "/")
		if tallies[folder] == nil {
			tallies[folder] = tally{}
		}
		tallies[folder]["values"]++
		for sort, example := range differences(t, trip, replies[i], warnings(trip.Package)) {
			tallies[folder][sort]++
			if sort != "equal" && sort != warnedOfInteger && (strings.HasPrefix(folder, "none") || sort == undocumented) {
				if failures++; failures <= 30 {
					t.Errorf("%s %s (%s): %s: %.300s", trip.Package, trip.Type, trip.origin, sort, example)
				}
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(tallies)) {
		t.Logf("%s: %v", folder, tallies[folder])
	}
	if failures > 0 || len(trips) == 0 {
		t.Errorf("%d of %d round trips failed", failures, len(trips))
	}
}

const (
	undocumented = "undocumented"
	// Edition 1 keeps a document's integer types, whatever their bounds.
	warnedOfInteger = "refused: an integer that generation warned of"
)

var (
	narrowInteger = regexp.MustCompile(`cannot unmarshal number -?\d{10,} into .* of type int(32|64)$`)
	tooWide       = regexp.MustCompile(`number -?\d{10,} does not fit int32`)
	// The server folds the case of a date-time, and metav1.Time does not.
	lowerCaseTime = regexp.MustCompile(`parsing time "[\d-]+(t|T[\d:.]+z)`)
	// The pattern of a quantity takes a fraction as an exponent, and resource.Quantity does not.
	fractionalExponent = regexp.MustCompile(`"[-+]?[\d.]+[eE][-+]?\d*\.\d*"`)
	stricter           = regexp.MustCompile(`quantities must match|unable to parse quantity|unable to parse numeric part of quantity|parsing time|illegal base64`)
)

// whyUndecoded gives the documented reason for which a value was left in Undecoded.
func whyUndecoded(trip trip, report, warnings string) string {
	switch {
	case tooWide.MatchString(report):
		return "undecoded: beyond 32 bits"
	case lowerCaseTime.MatchString(report):
		return "undecoded: time in lower case"
	case strings.Contains(report, "quantities must match") && fractionalExponent.Match(trip.Value):
		return "undecoded: fractional exponent"
	case stricter.MatchString(report) && strings.Contains(warnings, "go-stricter-type"):
		return "undecoded, as generation warned"
	}
	return undocumented
}

// differences maps each sort of difference that a trip made to an example. An undecoded value must come back too.
func differences(t *testing.T, trip trip, reply driver.Reply, warnings string) map[string]string {
	if narrowInteger.MatchString(reply.Error) && strings.Contains(warnings, "go-narrow-integer") {
		return map[string]string{warnedOfInteger: reply.Error}
	}
	if reply.Error != "" {
		return map[string]string{undocumented: reply.Error}
	}
	found := map[string]string{}
	if reply.Undecoded != "" {
		found[whyUndecoded(trip, reply.Undecoded, warnings)] = reply.Undecoded
	}
	for codec, encoded := range reply.Encoded {
		before, after := decode(t, trip.Value), decode(t, encoded)
		if trip.Type == "" {
			delete(before.(map[string]any), "metadata")
			delete(after.(map[string]any), "metadata")
		}
		compare(codec+": ", before, after, found)
	}
	if len(found) == 0 {
		found["equal"] = ""
	}
	return found
}

func decode(t *testing.T, data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	harness.Must(t, decoder.Decode(&value))
	return value
}

// absent stands for the value of a key that an object lacks.
type absent struct{}

func compare(path string, before, after any, found map[string]string) {
	objectBefore, wasObject := before.(map[string]any)
	objectAfter, isObject := after.(map[string]any)
	listBefore, wasList := before.([]any)
	listAfter, isList := after.([]any)
	switch {
	case wasObject && isObject:
		keys := maps.Clone(objectBefore)
		maps.Copy(keys, objectAfter)
		for key := range keys {
			compare(path+"."+key, member(objectBefore, key), member(objectAfter, key), found)
		}
	case wasList && isList && len(listBefore) == len(listAfter):
		for i := range listBefore {
			compare(fmt.Sprintf("%s[%d]", path, i), listBefore[i], listAfter[i], found)
		}
	case strings.HasPrefix(path, "apply configuration: ") && strings.HasSuffix(path, ".metadata.selfLink") && after == absent{}:
		found["dropped selfLink"] = path // client-go's configuration has no such field
	case !sameScalar(before, after):
		found[classify(before, after)] = fmt.Sprintf("%s was %#v and is %#v", path, before, after)
	}
}

func member(object map[string]any, key string) any {
	if value, ok := object[key]; ok {
		return value
	}
	return absent{}
}

func sameScalar(before, after any) bool {
	switch before := before.(type) {
	case map[string]any, []any:
		return false
	case json.Number:
		after, ok := after.(json.Number)
		a, _ := new(big.Rat).SetString(string(before))
		b, _ := new(big.Rat).SetString(string(after))
		return ok && a.Cmp(b) == 0
	}
	return before == after
}

func classify(before, after any) string {
	text, isText := after.(string)
	timeBefore, errBefore := time.Parse(time.RFC3339, fmt.Sprint(before))
	timeAfter, errAfter := time.Parse(time.RFC3339, text)
	switch {
	case isZero(before) && (after == absent{} || after == nil):
		return "dropped zero"
	case isZero(after) && (before == absent{} || before == nil):
		return "added zero"
	case errBefore == nil && errAfter == nil && timeBefore.Truncate(time.Second).Equal(timeAfter):
		return "whole seconds"
	case isText && sameQuantity(fmt.Sprint(before), text):
		return "canonical quantity"
	}
	return undocumented
}

func isZero(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(member any) bool { return !isZero(member) })
	case []any:
		return len(value) == 0
	}
	// A Quantity's zero is written as "0".
	return slices.Contains([]any{nil, "", false, json.Number("0"), "0"}, value)
}

func sameQuantity(before, after string) bool {
	quantity, err := resource.ParseQuantity(strings.TrimSpace(before))
	return err == nil && quantity.String() == after
}

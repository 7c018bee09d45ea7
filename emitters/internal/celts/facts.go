package celts

import "slices"

// A claim is what a fact says of its place.
type claim int

// The first two claims decide how a field is read. The others follow TypeScript's narrowing, because it refuses a
// comparison whose outcome it thinks it knows.
const (
	present claim = iota
	absent
	// pinned says that the type is narrowed to the fact's value, or with none, in some other way.
	pinned
	// differs says that the fact's value is gone from the type.
	differs
)

// A fact is something that a test has proved.
type fact struct {
	place string
	claim claim
	value string
	// isHidden is set when TypeScript does not know of a presence.
	isHidden bool
}

type facts []fact

// find gives the latest fact that makes the claim.
func (list facts) find(place string, c claim) (fact, bool) {
	for _, f := range slices.Backward(list) {
		if f.place == place && f.claim == c {
			return f, true
		}
	}
	return fact{}, false
}

func (list facts) has(place string, c claim) bool {
	_, found := list.find(place, c)
	return found
}

// excluded lists the values that a place is known to differ from.
func (list facts) excluded(place string) []string {
	var values []string
	for _, f := range list {
		if f.place == place && f.claim == differs && !slices.Contains(values, f.value) {
			values = append(values, f.value)
		}
	}
	return values
}

func (list facts) hidden() facts {
	list = slices.Clone(list)
	for i := range list {
		list[i].isHidden = true
	}
	return list
}

// either gives what is known when one of two lists holds.
func either(a, b facts) facts {
	var common facts
	for _, f := range a {
		other, found := b.find(f.place, f.claim)
		if f.claim == differs {
			found = b.rulesOut(f)
		} else if f.value != other.value {
			f.value = ""
		}
		if found {
			f.isHidden = f.isHidden || other.isHidden
			common = append(common, f)
		}
	}
	for _, f := range b {
		if f.claim == differs && a.has(f.place, pinned) && a.rulesOut(f) {
			common = append(common, f)
		}
	}
	return common
}

// rulesOut reports whether a place may have lost a value from its type.
func (list facts) rulesOut(difference fact) bool {
	return slices.ContainsFunc(list, func(f fact) bool {
		return f.place == difference.place &&
			(f.claim == differs && f.value == difference.value || f.claim == pinned && f.value != difference.value)
	})
}

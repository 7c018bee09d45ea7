package quantity

import "testing"

func TestHugeExponentsAreNotWrittenOut(t *testing.T) {
	ascending := []string{"-1e999999999", "0", "1e-999999999", "1", "8Ei", "1e999999999"}
	for i := 1; i < len(ascending); i++ {
		a, errA := Parse(ascending[i-1])
		b, errB := Parse(ascending[i])
		if errA != nil || errB != nil || a.Compare(b) != -1 {
			t.Errorf("%s should be less than %s: %v, %v", ascending[i-1], ascending[i], errA, errB)
		}
	}
}

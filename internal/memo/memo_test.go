package memo

import (
	"strconv"
	"testing"
)

func TestRemembersWithinItsBudget(t *testing.T) {
	calls := 0
	length := Of(func(key string) int { calls++; return len(key) })
	if first, second := length("hen"), length("hen"); first != 3 || second != 3 || calls != 1 {
		t.Fatalf("got %d and %d in %d calls", first, second, calls)
	}
	for i := range budget / keyOverhead {
		length(strconv.Itoa(i))
	}
	if calls = 0; length("hen") != 3 || calls != 1 {
		t.Error("the first key outlived the budget")
	}
}

package celcheck

import (
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

func TestAPresenceTestHasTheSizeOfABoolean(t *testing.T) {
	checked, err := Check(model.Rule{Rule: "has(self.list) == has(self.list)"}, nest("leaf", model.Integer, 1))
	if err != nil {
		t.Fatal(err)
	}
	if cost, err := checked.Test.MaxCost(); cost != 3 || err != nil {
		t.Errorf("the estimate is %d (%v), and the server's is 3", cost, err)
	}
}

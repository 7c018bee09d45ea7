package admission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/kube/quantity"
	"github.com/crdbind/crdbind/internal/words"
)

var typeWords = map[model.JSONType]string{
	model.Boolean: "true or false", model.Integer: "a whole number", model.Number: "a number", model.Array: "a list", model.Object: "an object",
}

func wrongType(s *model.Schema, value any) string {
	want := typeWords[s.Type]
	switch {
	case s.IntOrString && quantity.IsPattern(s.Pattern) && jsonvalue.TypeOf(value) == model.Number:
		return fmt.Sprintf(`must be a whole number or a string; write the quantity in quotes, as "%s"`, jsonvalue.Text(value))
	case s.IntOrString:
		want = "a whole number or a string"
	case want == "":
		return field.NotAString(value)
	}
	if _, isText := value.(string); isText && !strings.HasPrefix(field.Describe(value), "a ") {
		return fmt.Sprintf("must be %s, not the string %s", want, field.Describe(value))
	}
	return fmt.Sprintf("must be %s, not %s", want, field.Describe(value))
}

// typeName names what [model.Schema.Fits] asks of a number.
func typeName(s *model.Schema) string {
	switch {
	case s.Type == model.Number:
		return "a 32-bit float"
	case s.Format == "int32":
		return "a 32-bit integer"
	}
	return "a 64-bit integer"
}

func outOfBounds(value any, limit float64, open bool, closedWords, openWords string) string {
	if open {
		closedWords = openWords
	}
	return fmt.Sprintf("must be %s %s, not %s", closedWords, jsonvalue.Text(limit), jsonvalue.Text(value))
}

func notInEnum(s *model.Schema, value any) string {
	const mostListed = 12
	var texts, listed []string
	for _, member := range s.Enum {
		if text, isText := member.(string); isText {
			texts = append(texts, text)
		}
		listed = append(listed, jsonvalue.Text(member))
	}
	if len(listed) > mostListed {
		listed = append(listed[:mostListed], fmt.Sprintf("%d others", len(listed)-mostListed))
	}
	if len(listed) == 0 {
		return "cannot be set: the CRD's enum has no value"
	}
	message := fmt.Sprintf("must be %s, not %s", series(listed, "or"), field.Describe(value))
	if text, isText := value.(string); isText && len(listed) > 1 {
		if nearest, found := words.Nearest(text, texts); found {
			message += fmt.Sprintf("; did you mean %q?", nearest)
		}
	}
	return message
}

func series(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}

// summary names a branch by the keys or the format that it asks for, and is empty for any other.
func summary(branch *model.Schema) string {
	if format := formats.Of(branch); format != nil {
		return format.Words
	}
	return strings.Join(branch.Resolved().Required, " with ")
}

func noAlternative(branches []*model.Schema, exclusive bool, fitting int) string {
	var summaries []string
	for _, branch := range branches {
		summaries = append(summaries, summary(branch))
	}
	how := "at least one"
	if exclusive {
		how = "exactly one"
	}
	switch named := slices.DeleteFunc(slices.Clone(summaries), func(s string) bool { return s == "" }); {
	case len(named) == len(branches) && formats.Of(branches[0]) != nil:
		return "must be " + series(named, "or")
	case len(named) == len(branches) && len(slices.Compact(slices.Clone(named))) == len(named):
		return fmt.Sprintf("must have %s of %s", how, series(named, "and"))
	case len(named) == len(branches)-1 && len(named) > 1 && fitting > 1:
		// The remaining branch is most often "none of them".
		return "must not have more than one of " + series(named, "and")
	}
	return fmt.Sprintf("must fit %s of the schema's %d alternatives, and fits %d", how, len(branches), fitting)
}

func inNearestAlternative(message string) string {
	const note = " (for the nearest alternative)"
	return strings.TrimSuffix(message, note) + note
}

func forbiddenForm(not *model.Schema) string {
	if s := not.Resolved(); len(s.Required) > 0 && len(s.Properties) == 0 {
		return "must not have " + strings.Join(s.Required, " together with ")
	}
	return "has a form that the schema rules out with `not`"
}

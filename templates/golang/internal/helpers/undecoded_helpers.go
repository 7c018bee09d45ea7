package helpers

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
)

// DecodeError lists the stored values of an object that its Go type cannot hold. Decoding leaves their fields unset
// and does not fail, because one such object would fail a whole list or watch. Encoding writes each value back, unless
// the program has set its field or removed what held it.
type DecodeError struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Fields is never empty.
	Fields []UndecodedField `json:"fields"`
	// Stored is the whole object as it arrived.
	Stored json.RawMessage `json:"-"`
}

// UndecodedField is one value that its field cannot hold.
type UndecodedField struct {
	// Path is such as spec.containers[0].resources.limits.memory.
	Path   string          `json:"path"`
	Value  json.RawMessage `json:"value"`
	Reason string          `json:"reason"`
}

// Error names the object and the fields.
func (e *DecodeError) Error() string {
	fields := make([]string, len(e.Fields))
	for i, field := range e.Fields {
		fields[i] = field.Path + ": " + field.Reason
	}
	return strings.TrimSpace(e.Kind+" "+path.Join(e.Namespace, e.Name)) + ": " + strings.Join(fields, "; ")
}

// DeepCopy returns a copy of e that shares no memory with it.
func (e *DecodeError) DeepCopy() *DecodeError {
	if e == nil {
		return nil
	}
	out := *e
	out.Stored, out.Fields = slices.Clone(e.Stored), slices.Clone(e.Fields)
	for i, field := range e.Fields {
		out.Fields[i].Value = slices.Clone(field.Value)
	}
	return &out
}

// A kindCodec points to a kind's struct, whose methods here fail at the first value that does not fit.
type kindCodec[T any] interface {
	*T
	encodeFields() ([]byte, error)
	decodeFields(data []byte) error
}

// decodeKind fills out with all that fits. It fails only for what no API server stores: bad JSON or bad metadata.
func decodeKind[T any, P kindCodec[T]](data []byte, out P) (*DecodeError, error) {
	err := out.decodeFields(data)
	if err == nil {
		return nil, nil
	}
	var header struct {
		Kind     string
		Metadata struct{ Namespace, Name string }
	}
	partial, misfits := salvage[T, P](data)
	if len(misfits) == 0 || slices.ContainsFunc(misfits, misfit.isInHeader) || json.Unmarshal(data, &header) != nil {
		return nil, err
	}
	*out = *partial
	report := &DecodeError{Kind: header.Kind, Namespace: header.Metadata.Namespace, Name: header.Metadata.Name, Stored: slices.Clone(data)}
	for _, m := range misfits {
		value, _ := json.Marshal(m.value) // it came from JSON
		report.Fields = append(report.Fields, UndecodedField{m.path(), value, m.reason()})
	}
	return report, nil
}

// encodeKind writes in, with the values that decoding had to leave out.
func encodeKind[T any, P kindCodec[T]](in P, undecoded *DecodeError) ([]byte, error) {
	data, err := in.encodeFields()
	if err != nil || undecoded == nil {
		return data, err
	}
	partial, misfits := salvage[T, P](undecoded.Stored)
	untouched, err := partial.encodeFields()
	if err != nil {
		return nil, err
	}
	// Comparing the object with what was decoded shows where the program has changed it or moved an item.
	now, before, result := jsonTree(data), jsonTree(untouched), jsonTree(data)
	for _, m := range misfits {
		if steps, ok := followSteps(m.steps, before, now); ok {
			result = withValueAt(result, steps, m.value)
		}
	}
	return json.Marshal(result)
}

// A misfit is a value that does not decode. Its steps are keys and indexes.
type misfit struct {
	steps []any
	value any
	err   error
}

func (m misfit) isInHeader() bool {
	return len(m.steps) == 0 || m.steps[0] == "apiVersion" || m.steps[0] == "kind" || m.steps[0] == "metadata"
}

func (m misfit) path() string {
	var path strings.Builder
	for _, step := range m.steps {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&path, "[%d]", index)
		} else {
			fmt.Fprintf(&path, ".%s", step)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

func (m misfit) reason() string {
	var mismatch *json.UnmarshalTypeError
	if errors.As(m.err, &mismatch) {
		return fmt.Sprintf("%s does not fit %s", mismatch.Value, mismatch.Type)
	}
	// The errors around the cause repeat the path.
	cause := m.err
	for errors.Unwrap(cause) != nil {
		cause = errors.Unwrap(cause)
	}
	return cause.Error()
}

// salvage decodes an object without its misfits. It finds them by decoding ever smaller parts alone, which also works
// inside types that have their own UnmarshalJSON.
func salvage[T any, P kindCodec[T]](data []byte) (partial P, misfits []misfit) {
	try := func(steps []any, value any) error {
		for _, step := range slices.Backward(steps) {
			if key, ok := step.(string); ok {
				value = map[string]any{key: value}
			} else {
				value = []any{value}
			}
		}
		part, _ := json.Marshal(value) // it came from JSON
		partial = new(T)
		return partial.decodeFields(part)
	}
	rest, misfits := withoutMisfits(nil, jsonTree(data), try)
	if try(nil, rest) != nil {
		return new(T), nil
	}
	return partial, misfits
}

// withoutMisfits gives the part of a value that decodes, or nil if none does.
func withoutMisfits(steps []any, value any, try func(steps []any, value any) error) (rest any, misfits []misfit) {
	err := try(steps, value)
	if err == nil {
		return value, nil
	}
	sift := func(step, member any) any {
		kept, found := withoutMisfits(append(slices.Clip(steps), step), member, try)
		misfits = append(misfits, found...)
		return kept
	}
	switch value := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if kept := sift(key, value[key]); kept != nil || value[key] == nil {
				object[key] = kept
			}
		}
		rest = object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = sift(i, item)
		}
		rest = list
	}
	if rest == nil || try(steps, rest) != nil {
		return nil, []misfit{{steps, value, err}}
	}
	return rest, misfits
}

// followSteps gives the steps in now that lead to what steps did in before, unless that was changed or removed.
func followSteps(steps []any, before, now any) (followed []any, ok bool) {
	for _, step := range steps {
		if before != nil && now == nil {
			return nil, false
		}
		if index, isIndex := step.(int); isIndex {
			oldList, _ := before.([]any)
			newList, _ := now.([]any)
			moved := closestItem(oldList, index, newList)
			if moved < 0 || closestItem(newList, moved, oldList) != index {
				return nil, false
			}
			step, before, now = moved, oldList[index], newList[moved]
		} else {
			oldObject, _ := before.(map[string]any)
			newObject, _ := now.(map[string]any)
			before, now = oldObject[step.(string)], newObject[step.(string)]
		}
		followed = append(followed, step)
	}
	return followed, reflect.DeepEqual(before, now)
}

// closestItem gives the index of the item of others that is most like items[index], or -1.
func closestItem(items []any, index int, others []any) int {
	best, bestScore := -1, 0
	for i := 0; i < len(others) && index < len(items); i++ {
		score := 2 * likeness(items[index], others[i])
		if i == index && (score > 0 || len(items) == len(others)) {
			score++
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// likeness counts the members that two items have in common. A name outweighs the rest, whether it agrees or differs.
func likeness(a, b any) (score int) {
	const decisive = 1 << 16
	if reflect.DeepEqual(a, b) {
		return 2 * decisive
	}
	first, _ := a.(map[string]any)
	second, _ := b.(map[string]any)
	for key, member := range first {
		switch same := reflect.DeepEqual(member, second[key]); {
		case key == "name" && same:
			score += decisive
		case key == "name":
			score -= decisive
		case same:
			score++
		}
	}
	return score
}

func withValueAt(tree any, steps []any, value any) any {
	if len(steps) == 0 {
		return value
	}
	if index, ok := steps[0].(int); ok {
		list := tree.([]any)
		list[index] = withValueAt(list[index], steps[1:], value)
		return list
	}
	object, ok := tree.(map[string]any)
	if !ok {
		object = map[string]any{}
	}
	object[steps[0].(string)] = withValueAt(object[steps[0].(string)], steps[1:], value)
	return object
}

// jsonTree decodes JSON without rounding its numbers. It gives nil for what is not JSON.
func jsonTree(data []byte) (tree any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&tree) != nil {
		return nil
	}
	return tree
}

package celrun

import (
	"encoding/base64"
	"fmt"
	"reflect"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/kube/field"
	"github.com/crdbind/crdbind/internal/kube/formats"
)

// convert gives a JSON value as rules see it. The members of lists and objects are converted when they are read.
// A value that its schema refuses, as ratcheting lets through, is an error.
func convert(s *model.Schema, value any) ref.Val {
	if value == nil && s.Nullable {
		return types.NullValue
	}
	s = s.Resolved()
	if value != nil && s.Type == model.AnyType && !s.IntOrString && s.PreserveUnknownFields {
		return untyped{value}
	}
	switch value := value.(type) {
	case bool:
		if s.Type == model.Boolean {
			return types.Bool(value)
		}
	case int64:
		if s.Type == model.Number {
			return types.Double(value)
		} else if s.Type == model.Integer || s.IntOrString {
			return types.Int(value)
		}
	case float64:
		if s.Type == model.Number {
			return types.Double(value)
		}
	case string:
		if s.IntOrString {
			return types.String(value)
		} else if s.Type == model.String {
			return formatted(s.Format, value)
		}
	case []any:
		if s.Type == model.Array && s.Items != nil {
			return newList(s, value)
		}
	case map[string]any:
		if s.Type == model.Object {
			return &object{s, value}
		}
	}
	return types.NewErr("%s does not have the type that the schema gives", field.Describe(value))
}

func formatted(format, text string) ref.Val {
	var parsed any
	var err error
	switch format {
	case "duration":
		parsed, err = formats.ParseDuration(text)
	case "date":
		parsed, err = formats.ParseDate(text)
	case "date-time":
		parsed, err = formats.ParseDateTime(text)
	case "byte":
		// Before 1.38 the server read the alphabet for URLs here, and so failed on values that the format takes.
		parsed, err = base64.StdEncoding.DecodeString(text)
	default:
		return types.String(text)
	}
	if err != nil {
		return types.NewErr("%s cannot be read as a %s", field.Describe(text), format)
	}
	return types.DefaultTypeAdapter.NativeToValue(parsed)
}

// untyped is data with no schema. A rule meets it only while it compares the objects that hold it.
type untyped struct{ value any }

func (u untyped) Type() ref.Type { return types.UnknownType }
func (u untyped) Value() any     { return u.value }
func (u untyped) Equal(other ref.Val) ref.Val {
	return types.Bool(reflect.DeepEqual(u.value, other.Value()))
}
func (u untyped) ConvertToNative(to reflect.Type) (any, error) { return nil, cannotBecome(to) }
func (u untyped) ConvertToType(to ref.Type) ref.Val            { return types.WrapErr(cannotBecome(to)) }

func cannotBecome(to any) error { return fmt.Errorf("this value cannot become a %v", to) }

package shape

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/generator/model"
	"github.com/crdbind/crdbind/internal/jsonvalue"
)

// Keywords gives what s says about values, by keyword. Text for people is left out, sets are sorted, and each schema
// inside s is replaced by what inner makes of it.
func Keywords(s *model.Schema, inner func(*model.Schema) any) map[string]any {
	keywords := map[string]any{}
	if s.Ref != nil {
		keywords["$ref"] = Name(s.Ref)
	}
	fields := reflect.ValueOf(s).Elem()
	for i := range fields.NumField() {
		field := fields.Field(i)
		if field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0 {
			continue
		}
		switch name, _, _ := strings.Cut(fields.Type().Field(i).Tag.Get("json"), ","); name {
		case "-", "position", "dialect", "title", "description", "examples", "bindings", "extra", "members", "noReuse":
		case "default", "prefixItems":
			keywords[name] = keywordValue(field.Interface(), inner)
		default:
			keywords[name] = sorted(keywordValue(field.Interface(), inner))
		}
	}
	return keywords
}

func keywordValue(field any, inner func(*model.Schema) any) any {
	var list []any
	switch field := field.(type) {
	case *model.Schema:
		return inner(field)
	case []model.Property:
		byName := map[string]any{}
		for _, p := range field {
			byName[p.Name] = inner(p.Schema)
		}
		return byName
	case []*model.Schema:
		for _, branch := range field {
			list = append(list, inner(branch))
		}
	case []model.Rule:
		for _, rule := range field {
			list = append(list, []any{rule.Rule, rule.OptionalOldSelf})
		}
	default:
		return field
	}
	return list
}

func sorted(v any) any {
	list, ok := v.([]any)
	if !ok || len(list) < 2 {
		return v
	}
	type entry struct {
		key   string
		value any
	}
	entries := make([]entry, len(list))
	for i, item := range list {
		entries[i] = entry{jsonvalue.Text(item), item}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	list = make([]any, len(list))
	for i, e := range entries {
		list[i] = e.value
	}
	return list
}

// Render gives a schema as a JSON value for a finding, or nil for none.
func Render(s *model.Schema) any {
	if s == nil {
		return nil
	}
	return Keywords(s, Render)
}

// Name gives the name by which a type pairs with its other release.
func Name(t *model.Type) string { return cmp.Or(t.SourceName, t.Name) }

// Digests remembers the digests of schemas.
type Digests map[*model.Schema]string

// Of gives a text that is equal for schemas with equal [Keywords], or "" for none.
func (d Digests) Of(s *model.Schema) string {
	if s != nil && d[s] == "" {
		sum := sha256.Sum256([]byte(jsonvalue.Text(Keywords(s, func(inner *model.Schema) any { return d.Of(inner) }))))
		d[s] = hex.EncodeToString(sum[:16])
	}
	return d[s]
}

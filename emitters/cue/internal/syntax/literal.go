package syntax

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/literal"
)

const self = "self"

// Self is the alias by which the checks in a struct reach its fields. Like a helper, it is declared only where used.
var Self = Expr{text: self, precedence: primary, uses: []string{HelperPrefix + self}}

var keywords = strings.Fields("package import for in if let else otherwise fallback try func true false null")

// reserved holds the keywords and the names that generated code refers to, which a bare label would shadow.
var reserved = append(strings.Fields(self+` string bool int int32 int64 float number len close matchN matchIf quo rem
	list math net regexp strconv strings struct time`), keywords...)

var plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// isPlainLabel reports whether a name can stand without quotes as a regular field or a variable.
func isPlainLabel(name string) bool {
	return plainName.MatchString(name) && !slices.Contains(reserved, name)
}

// Label names a regular field.
func Label(name string) Expr {
	if isPlainLabel(name) {
		return Name(name)
	}
	return Quoted(name)
}

// Quoted names a regular field with a label that shadows nothing.
func Quoted(name string) Expr { return Name(literal.Label.Quote(name)) }

// PackageName gives the name of the package in a folder, which is the folder's own where that is legal.
func PackageName(folder string) string {
	name := strings.NewReplacer("-", "_", ".", "_").Replace(folder)
	if !plainName.MatchString(name) || slices.Contains(keywords, name) {
		return "x" + name
	}
	return name
}

// Variable gives a name like that of a CEL variable, which shadows nothing and is not among those taken.
func Variable(name string, taken []string) string {
	if !isPlainLabel(name) {
		name = "x" + name
	}
	variable := name
	for n := 2; slices.Contains(taken, variable) || !isPlainLabel(variable); n++ {
		variable = name + strconv.Itoa(n)
	}
	return variable
}

// String gives a string literal. Text with backslashes, as patterns have, is kept as it is between #" and "#.
func String(text string) Expr {
	raw := strings.Contains(text, `\`) && !strings.Contains(text, `\#`) && !strings.Contains(text, `"#`) &&
		!strings.HasPrefix(text, `"`) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	if raw {
		return Name(`#"` + text + `"#`)
	}
	return Name(literal.String.Quote(text))
}

// Int gives an integer literal.
func Int(n int64) Expr { return signed(strconv.FormatInt(n, 10)) }

// Number gives a literal that is an int when the number is whole and not huge.
func Number(n float64) Expr {
	if size := math.Abs(n); size >= 1e21 || size != 0 && size < 1e-6 {
		return signed(strconv.FormatFloat(n, 'e', -1, 64))
	}
	return signed(strconv.FormatFloat(n, 'f', -1, 64))
}

// Float gives a whole number as a float, which CUE tells from the int.
func Float(n int64) Expr { return signed(strconv.FormatInt(n, 10) + ".0") }

func signed(text string) Expr {
	if text[0] == '-' {
		return Expr{text: text, precedence: unary}
	}
	return Name(text)
}

// Bool gives true or false.
func Bool(b bool) Expr { return Name(strconv.FormatBool(b)) }

// Value gives a JSON value that unification can add nothing to.
func Value(value any) Expr { return spell(value, "", Int) }

// Exactly gives the constraint that only a JSON value meets, which fills in no key. whole spells its whole numbers.
func Exactly(value any, whole func(int64) Expr) Expr { return spell(value, "!", whole) }

func spell(value any, marker string, whole func(int64) Expr) Expr {
	switch value := value.(type) {
	case bool:
		return Bool(value)
	case int64:
		return whole(value)
	case float64:
		return Number(value)
	case string:
		return String(value)
	case []any:
		items := make([]Expr, len(value))
		for i, item := range value {
			items[i] = spell(item, marker, whole)
		}
		return List(items...)
	case map[string]any:
		var object Struct
		for _, key := range slices.Sorted(maps.Keys(value)) {
			object.Field(Field{Label: Label(key), Marker: marker, Value: spell(value[key], marker, whole)})
		}
		return Call("close", object.Line())
	}
	return Null
}

// Attribute gives @name(key="value", ...) for keys and values in turn, without the values that are empty.
func Attribute(name string, pairs ...string) string {
	var args []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			args = append(args, pair[0]+"="+literal.String.Quote(pair[1]))
		}
	}
	return "@" + name + "(" + strings.Join(args, ", ") + ")"
}

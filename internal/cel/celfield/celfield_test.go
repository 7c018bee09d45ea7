package celfield

import "testing"

func TestEscapingGoesBothWays(t *testing.T) {
	for property, field := range map[string]string{
		"name": "name", "_if": "_if", "namespace": "__namespace__", "__if__": "__underscores__if__underscores__",
		"example.com/x-y": "example__dot__com__slash__x__dash__y", ".": "__dot__",
	} {
		if Escape(property) != field || Unescape(field) != property {
			t.Errorf("%q gives %q, and %q gives %q", property, Escape(property), field, Unescape(field))
		}
	}
}

// Package formats_test compares the format checks of validate, and those that Zod output carries, with the API server's own code.
package formats_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A format has samples, which are mutated with its pieces. Both are lists separated by "¦".
type format struct{ name, predicate, samples, pieces string }

const (
	uuids     = "a987fbc9-4bed-3078-cf07-9141ba07c9f3¦57B73598-8764-4AD0-A76A-679BB6640EB1¦987fbc974bed5078af079141ba07c9f3"
	isbns     = "0321751043¦3-401-01319-X¦978-0321751041¦978 3 8362 2119 1"
	addresses = "1.2.3.4¦01.002.255.0¦::¦::1¦1::¦1:2:3:4:5:6:7:8¦::ffff:1.2.3.4¦1:2:3:4:5:6:1.2.3.4¦fe80::00001:a¦1:2:3::5:6:7:8¦1:2:3:4:5::01.2.3.4"
	durations = "0¦-0¦1h30m¦1.5h¦.5s¦1.s¦3 weeks¦x 1h y¦2d¦1µs¦1μs¦9223372036854775807ns¦-9223372036854775808ns¦2562047.788h¦0.12345678901234567890123h¦5 Millis¦1hr"
	digits    = "0¦1¦2¦3¦4¦5¦6¦7¦8¦9"
	anywhere  = " ¦\n¦\t¦\v¦é¦😀¦\u212A¦\u017F¦-¦.¦0¦a¦Z¦_"
)

var formats = []format{
	{"bsonobjectid", "isObjectID", "507f1f77bcf86cd799439011", "F¦g"},
	{"byte", "isBase64", "YQ==¦YWI=¦YWJj¦YWJjZA+/", "=¦==¦+¦/¦AAAA"},
	{"cidr", "isCIDR", "10.0.0.1/8¦01.2.3.4/032¦::/0¦1:2::3/128¦::1.2.3.4/64", digits + "¦/¦:¦::¦%"},
	{"creditcard", "isCreditCard", "4111-1111-1111-1111¦4222222222222¦5555555555554444¦378282246310005¦30569309025904¦38520000023237¦6011111111111117¦3530111333300000¦180000000000002¦213100000000001", digits},
	{"date", "isDate", "2024-02-29¦1900-02-28¦0000-02-29¦9999-12-31¦2023-04-30", digits + "¦+"},
	{"date-time", "isDateTime", "2024-02-29T23:59:59Z¦2023-01-01t00:00:00.123+99:00¦2023-01-01T00:00:00,5ztx", digits + "¦T¦z¦:¦+"},
	{"duration", "isDuration", durations, digits + "¦s¦m¦h¦d¦w¦n¦+¦sec¦MIN¦day"},
	{"email", "isEmail", `a@b¦a.b@c.d (e (f) \))¦A B <a@b>¦"a \" b"@[1.2.3.4]¦<a@[::1]>¦T: a@b;¦T (c): "x" < a@ b> (d) ; (e)¦=?utf-8?q?a=41?= <a@b>¦a =?x?b?YQ==?= <a@b>¦a@b (=?x?q?a?=)¦=?utf-8?q??= <a@b>`, `@¦<¦>¦"¦""¦\¦(¦)¦(c)¦:¦;¦,¦[¦]¦?¦=¦,c@d`},
	{"hexcolor", "isHexColor", "#fff¦A0b1C2", "#¦f¦123"},
	{"hostname", "isHostname", "a¦a-b¦localhost¦a-b.example.com¦é☃.中国¦" + strings.Repeat("é", 31) + "a.io¦" + strings.Repeat("abc中😀.", 23) + "io", "+¦$¦中¦xx"},
	{"ipv4", "isIPv4", addresses, digits + "¦:¦::¦f"},
	{"ipv6", "isIPv6", addresses, digits + "¦:¦::¦f¦%e"},
	{"isbn", "isISBN", isbns, digits + "¦X¦x"},
	{"isbn10", "isISBN10", isbns, digits + "¦X¦x"},
	{"isbn13", "isISBN13", isbns, digits + "¦X¦x"},
	{"k8s-long-name", "isLongName", "a¦a-b.c¦" + strings.Repeat("a", 253), "b"},
	{"k8s-short-name", "isShortName", "a¦a-b¦" + strings.Repeat("a", 63), "b"},
	{"mac", "isMAC", "01:23:45:67:89:ab¦01-23-45-67-89-AB-cd-ef¦0123.4567.89ab¦0123456789ab¦" + strings.Repeat("0a:", 19) + "0a", ":¦:00¦.0000¦00"},
	{"rgbcolor", "isRGBColor", "rgb(0,0,0)¦rgb( 255 , 199,26 )", digits + "¦,¦)"},
	{"ssn", "isSSN", "111-22-3333¦111 22 3333", "1"},
	{"uri", "isURI", "*¦/a%20b?%¦//a b/c¦a:b%¦http://u:p%41@h.io:80/p?q#f¦HTTPS://[fe80::1%25en%30]:1/¦db://a:1,b:2/c¦x://%c3%a9¦file:///a¦h://[::1.2.3.4]", digits + `¦/¦:¦@¦%¦%25¦%2F¦%20¦%ff¦[¦]¦?¦#¦<¦"¦\¦^¦|¦~¦{`},
	{"uuid", "isUUID", uuids, digits},
	{"uuid3", "isUUID3", uuids, digits},
	{"uuid4", "isUUID4", uuids, digits},
	{"uuid5", "isUUID5", uuids, digits},
}

func (f format) texts() []string {
	random := rand.New(rand.NewPCG(1, 1))
	samples, pieces := strings.Split(f.samples, "¦"), strings.Split(f.pieces+"¦"+anywhere, "¦")
	texts := append([]string{""}, samples...)
	for range 1500 * len(samples) {
		text := []rune(samples[random.IntN(len(samples))])
		for range 1 + random.IntN(3) {
			start := random.IntN(len(text) + 1)
			end := min(len(text), start+random.IntN(3))
			piece := []rune(pieces[random.IntN(len(pieces))])
			text = slices.Replace(text, start, end, piece[:len(piece)*min(1, random.IntN(4))]...)
		}
		texts = append(texts, string(text))
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// call compiles the helpers, and gives what each function returns for each of its arguments, as text.
func call[T any](t *testing.T, arguments map[string][]T) (results map[string][]string) {
	dir := harness.WorkDir(t, filepath.Join("formats", t.Name()))
	harness.Run(t, dir, "node", harness.TypeScript7.Script(t), "--strict", "--noUncheckedIndexedAccess", "--target", "es2020", "--lib", "es2020",
		"--module", "commonjs", "--outDir", ".", harness.Repo("templates", "zod", "formats.ts"))
	input, err := json.Marshal(arguments)
	harness.Must(t, err)
	harness.WriteFile(t, filepath.Join(dir, "arguments.json"), string(input))
	output := harness.Run(t, dir, "node", "-e", `
		const formats = require("./formats.js"), all = require("./arguments.json");
		for (const name in all) all[name] = all[name].map((value) => String(formats[name](value)));
		console.log(JSON.stringify(all));`)
	harness.Must(t, json.Unmarshal([]byte(output.Stdout), &results))
	return results
}

func TestStringFormatsAgreeWithTheServer(t *testing.T) {
	texts := map[string][]string{}
	for _, f := range formats {
		texts[f.predicate] = f.texts()
	}
	results, total := call(t, texts), 0
	for _, f := range formats {
		var valid, wrong int
		for i, text := range texts[f.predicate] {
			want := strfmt.Default.Validates(f.name, text)
			if want {
				valid++
			}
			if results[f.predicate][i] != strconv.FormatBool(want) {
				if wrong++; wrong <= 5 {
					t.Errorf("%s(%q) should be %t", f.predicate, text, want)
				}
			}
		}
		if valid < 5 || valid == len(texts[f.predicate]) {
			t.Errorf("%s: %d of %d strings are valid, which tests too little", f.name, valid, len(texts[f.predicate]))
		}
		total += len(texts[f.predicate])
	}
	t.Logf("compared %d strings in %d formats", total, len(formats))
}

func TestValidateAgreesWithTheServerOnFormats(t *testing.T) {
	properties, object, refused := map[string]any{}, map[string]any{"apiVersion": "example.com/v1", "kind": "Text", "metadata": map[string]any{"name": "a"}}, map[string]bool{}
	for _, f := range formats {
		properties[f.name] = map[string]any{"type": "array", "items": map[string]any{"type": "string", "format": f.name}}
		object[f.name] = f.texts()
	}
	schema, err := json.Marshal(map[string]any{"type": "object", "properties": properties})
	harness.Must(t, err)
	manifest, err := json.MarshalIndent(object, "", " ")
	harness.Must(t, err)
	command := exec.Command(harness.Crdbind(t), "validate", "--format", "json", "-")
	command.Stdin = strings.NewReader(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "texts.example.com"},
		"spec": {"group": "example.com", "scope": "Cluster", "names": {"kind": "Text", "plural": "texts"},
		"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": ` + string(schema) + `}}]}}` + string(manifest))
	var report struct {
		Results []struct{ Errors []harness.Cause }
	}
	harness.Must(t, json.Unmarshal([]byte(harness.Try(t, command).Stdout), &report))
	for _, e := range report.Results[1].Errors {
		refused[e.Path] = true
	}
	for _, f := range formats {
		for i, text := range object[f.name].([]string) {
			if want := strfmt.Default.Validates(f.name, text); want == refused[f.name+"["+strconv.Itoa(i)+"]"] {
				t.Errorf("as a %s, %q should be %t", f.name, text, want)
				break
			}
		}
	}
}

func TestDurationsHaveTheServersValue(t *testing.T) {
	texts := format{samples: durations, pieces: digits + "¦s¦m¦h¦w"}.texts()
	for i, got := range call(t, map[string][]string{"parseDuration": texts})["parseDuration"] {
		want := "undefined"
		if duration, err := strfmt.ParseDuration(texts[i]); err == nil {
			want = strconv.FormatInt(int64(duration), 10)
		}
		if got != want {
			t.Fatalf("%q: got %s, want %s", texts[i], got, want)
		}
	}
}

func TestNumberFormatsAgreeWithTheServer(t *testing.T) {
	numbers := []float64{0, -1, math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.MinInt32 - 1, 1 << 32, 1e-60, math.MaxFloat32, 3.4028235e38, 3.4028236e38, -1e39}
	results := call(t, map[string][]float64{"isInt32": numbers, "isFloat32": numbers})
	for predicate, schema := range map[string][2]string{"isInt32": {"integer", "int32"}, "isFloat32": {"number", "float"}} {
		for i, number := range numbers {
			want := validate.IsValueValidAgainstRange(number, schema[0], schema[1], "", "") == nil
			if results[predicate][i] != strconv.FormatBool(want) {
				t.Errorf("%s(%v) should be %t", predicate, number, want)
			}
		}
	}
}

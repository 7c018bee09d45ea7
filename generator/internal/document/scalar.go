package document

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/internal/memo"
)

// keywords are the plain scalars that YAML 1.1, which kubectl follows, does not read as strings.
var keywords = func() map[string]any {
	all := map[string]any{"": nil, "~": nil}
	for word, value := range map[string]any{
		"null": nil, "true": true, "yes": true, "y": true, "on": true, "false": false, "no": false, "n": false, "off": false,
	} {
		all[word], all[strings.ToUpper(word)], all[strings.ToUpper(word[:1])+word[1:]] = value, value, value
	}
	return all
}()

// isOldBoolean reports whether a node is a boolean in YAML 1.1 and a string in YAML 1.2.
func isOldBoolean(n *yaml.Node) bool {
	if n.Kind != yaml.ScalarNode || n.Style != 0 || len(n.Value) > len("yes") {
		return false
	}
	_, ok := keywords[n.Value].(bool)
	return ok
}

// isString reports whether a scalar is certain to be its own text.
func isString(n *yaml.Node) bool {
	if n.Style != 0 {
		return n.Style&yaml.TaggedStyle == 0
	}
	if n.Value == "" {
		return false
	}
	switch n.Value[0] {
	case '~', 'n', 'N', 'y', 'Y', 'o', 'O', 't', 'T', 'f', 'F':
		if len(n.Value) > len("false") {
			return true
		}
		_, isKeyword := keywords[n.Value]
		return !isKeyword
	case '+', '-', '.', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return !mayBeNumber(n.Value)
	}
	return true
}

// mayBeNumber spares kubectl's library the durations, quantities, addresses and flags, which have what no number has.
func mayBeNumber(text string) bool {
	const special = len("+.inf")
	if len(text) <= special && strings.HasPrefix(strings.TrimLeft(text, "+-"), ".") && !strings.ContainsAny(text, " \n") {
		return true
	}
	return strings.Count(text, ".") <= 1 && strings.Trim(text, "0123456789abcdefABCDEFxXoO_+-.") == ""
}

func scalar(n *yaml.Node) any {
	value, _ := resolve(n) // normalize has refused a document with a scalar that fails
	return value
}

// askKubectl leaves fractions, octal, underscores, exponents and tags to kubectl's own library. It gives {"v":VALUE}.
var askKubectl = memo.Of(func(text string) func() ([]byte, error) {
	return sync.OnceValues(func() ([]byte, error) { return kubeyaml.YAMLToJSON([]byte("v: " + text)) })
})

func resolve(n *yaml.Node) (any, error) {
	if isString(n) {
		return n.Value, nil
	}
	text := n.Value
	if n.Style&yaml.TaggedStyle != 0 {
		text = "!<" + n.LongTag() + "> " + strconv.Quote(text)
	} else if value, ok := keywords[text]; ok {
		return value, nil
	} else if i, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(i, 10) == text {
		return i, nil
	}
	data, err := askKubectl(text)()
	if err != nil {
		if n.Style == 0 && !strings.HasPrefix(strings.TrimLeft(text, "+-"), ".") || text == "-" {
			return text, nil
		}
		return nil, err
	}
	if i, err := strconv.ParseInt(string(data[len(`{"v":`):len(data)-1]), 10, 64); err == nil {
		return i, nil
	}
	var decoded struct{ V any }
	err = json.Unmarshal(data, &decoded)
	if f, ok := decoded.V.(float64); ok && f == math.Trunc(f) && math.Abs(f) < math.MaxInt64 {
		return int64(f), err
	}
	return decoded.V, err
}

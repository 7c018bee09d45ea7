package cellib

import (
	"regexp"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"

	"github.com/crdbind/crdbind/internal/kube/formats"
	"github.com/crdbind/crdbind/internal/pattern"
)

var stringList = cel.ListType(cel.StringType)

func regexps() []cel.EnvOption {
	search := func(run func(re *regexp.Regexp, in string, most int) ref.Val) implementation {
		return func(args ...ref.Val) ref.Val {
			re, most := pattern.Compile(text(args[1])), -1
			if re == nil {
				return types.NewErr("%q is no regular expression", text(args[1]))
			}
			if len(args) > 2 {
				most = int(args[2].(types.Int))
			}
			return run(re, text(args[0]), most)
		}
	}
	find := search(func(re *regexp.Regexp, in string, _ int) ref.Val { return types.String(re.FindString(in)) })
	findAll := search(func(re *regexp.Regexp, in string, most int) ref.Val {
		return types.NewStringList(types.DefaultTypeAdapter, re.FindAllString(in, most))
	})
	return []cel.EnvOption{
		method("find", cel.StringType, find, cel.StringType, cel.StringType),
		method("findAll", stringList, findAll, cel.StringType, cel.StringType),
		method("findAll", stringList, findAll, cel.StringType, cel.StringType, cel.IntType),
	}
}

// checkedPattern makes a bad constant pattern an error of the rule, not of each object.
func checkedPattern(function string) *interpreter.RegexOptimization {
	return &interpreter.RegexOptimization{Function: function, RegexIndex: 1,
		Factory: func(call interpreter.InterpretableCall, source string) (interpreter.InterpretableCall, error) {
			_, err := pattern.Go(source, "")
			return call, err
		}}
}

// A namedFormat is a value of the format library.
type namedFormat struct {
	problems func(text string) []string
	// patternLength is what the server charges a check by.
	patternLength int
}

func keywordFormat(keyword string, patternLength int) *namedFormat {
	f := formats.Keyword(keyword)
	return &namedFormat{func(text string) []string {
		if f.Takes(text) {
			return nil
		}
		return []string{"must be " + f.Words}
	}, patternLength}
}

var formatsByName = map[string]*namedFormat{
	"dns1123Label":           {formats.Label.Problems, 30},
	"dns1123LabelPrefix":     {formats.Label.PrefixProblems, 30},
	"dns1123Subdomain":       {formats.Subdomain.Problems, 60},
	"dns1123SubdomainPrefix": {formats.Subdomain.PrefixProblems, 60},
	"dns1035Label":           {formats.Label1035.Problems, 30},
	"dns1035LabelPrefix":     {formats.Label1035.PrefixProblems, 30},
	"qualifiedName":          {formats.LabelKey.Problems, 60},
	"labelValue":             {formats.LabelValue.Problems, 40},
	"uri":                    keywordFormat("uri", 1103),
	"uuid":                   keywordFormat("uuid", 70),
	"byte":                   keywordFormat("byte", 84),
	"date":                   keywordFormat("date", 71),
	"datetime":               keywordFormat("datetime", 71),
}

var formatClass = &class[*namedFormat]{Type: cel.ObjectType("kubernetes.NamedFormat"), equal: func(a, b *namedFormat) bool { return a == b }}

func namedFormats() []cel.EnvOption {
	options := []cel.EnvOption{
		function("format.named", cel.OptionalType(formatClass.Type), func(args ...ref.Val) ref.Val {
			if f := formatsByName[text(args[0])]; f != nil {
				return types.OptionalOf(formatClass.of(f))
			}
			return types.OptionalNone
		}, cel.StringType),
		method("validate", cel.OptionalType(stringList), func(args ...ref.Val) ref.Val {
			if problems := held[*namedFormat](args[0]).problems(text(args[1])); problems != nil {
				return types.OptionalOf(types.NewStringList(types.DefaultTypeAdapter, problems))
			}
			return types.OptionalNone
		}, formatClass.Type, cel.StringType),
	}
	for name, f := range formatsByName {
		options = append(options, function("format."+name, formatClass.Type, func(...ref.Val) ref.Val { return formatClass.of(f) }))
	}
	return options
}

// Package cdk8s_test compiles, synthesises and applies generated cdk8s classes.
package cdk8s_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crdbind/crdbind/golden/internal/conformance"
	"github.com/crdbind/crdbind/golden/internal/harness"
)

const validate = "--opt=cdk8s.validate=true"

const tsconfig = `{
  "compilerOptions": {
    "strict": true, "exactOptionalPropertyTypes": true, "noUncheckedIndexedAccess": true, "noImplicitOverride": true,
    "noUnusedLocals": true, "noUnusedParameters": true, "noPropertyAccessFromIndexSignature": true, "declaration": true,
    "isolatedModules": true, "target": "es2020", "module": "nodenext", "types": ["node"], "skipLibCheck": true,
    "rootDir": ".", "outDir": "js"
  }
}`

// A project is a user's TypeScript folder.
type project struct {
	t   *testing.T
	dir string
}

func newProject(t *testing.T, testdata ...string) project {
	p := project{t, harness.WorkDir(t, filepath.Join("cdk8s", t.Name()))}
	p.write("tsconfig.json", tsconfig)
	for _, name := range testdata {
		p.write(name, harness.ReadFile(t, filepath.Join("testdata", name)))
	}
	return p
}

func (p project) write(name, content string) {
	harness.WriteFile(p.t, filepath.Join(p.dir, name), content)
}

func (p project) generate(folder string, args ...string) {
	p.t.Helper()
	harness.Generate(p.t, append([]string{"--emit", "cdk8s=" + filepath.Join(p.dir, folder)}, args...)...)
}

// compile checks every file as the given type of package, and writes the JavaScript that run needs.
func (p project) compile(compiler harness.Compiler, packageType string, flags ...string) {
	p.t.Helper()
	p.write("package.json", fmt.Sprintf(`{"type": %q}`, packageType))
	harness.Run(p.t, p.dir, "node", append([]string{"--max-old-space-size=8192", compiler.Script(p.t), "--project", "."}, flags...)...)
}

// run runs a compiled program, and decodes what it prints into result unless that is nil.
func (p project) run(name string, result any) {
	p.t.Helper()
	if printed := harness.Run(p.t, p.dir, "node", filepath.Join("js", name+".js")).Stdout; result != nil {
		harness.Must(p.t, json.Unmarshal([]byte(printed), result))
	}
}

type fields = map[string]any

func decode(t *testing.T, text []byte) (object fields) {
	harness.Must(t, json.Unmarshal(text, &object))
	return object
}

// An example is an object that the server accepts, and the folder of its class.
type example struct {
	suite, origin string
	object        fields
}

// examples lists the written objects of a suite that strict validation accepts.
func examples(t *testing.T, suite conformance.Suite) (all []example) {
	for _, c := range suite.Cases {
		if !c.AcceptStrict || c.Change != "" || filepath.Ext(c.Origin) == "" {
			continue
		}
		object := withoutDroppedNulls(decode(t, c.Object), decode(t, c.Stored)).(fields)
		// Any ApiObject has a name, and leaves out what is empty in its metadata.
		metadata, _ := withoutEmpty(object["metadata"]).(fields)
		object["metadata"] = fields{"name": "example"}
		maps.Copy(object["metadata"].(fields), metadata)
		all = append(all, example{suite.Name, c.Origin, object})
	}
	return all
}

// withoutDroppedNulls leaves out the nulls that the server takes for absent fields, as no type has them.
func withoutDroppedNulls(written, stored any) any {
	switch written := written.(type) {
	case []any:
		for i := range min(len(written), len(stored.([]any))) {
			if item := stored.([]any)[i]; written[i] == nil {
				written[i] = item
			} else {
				withoutDroppedNulls(written[i], item)
			}
		}
	case fields:
		for key, member := range written {
			if kept, found := stored.(fields)[key]; member == nil && (!found || kept != nil) {
				delete(written, key)
			} else if found {
				withoutDroppedNulls(member, kept)
			}
		}
	}
	return written
}

func withoutEmpty(value any) any {
	if items, ok := value.([]any); ok && len(items) == 0 {
		return nil
	}
	object, ok := value.(fields)
	if !ok {
		return value
	}
	if maps.DeleteFunc(object, func(_ string, member any) bool { return withoutEmpty(member) == nil }); len(object) == 0 {
		return nil
	}
	return object
}

// writeExamples writes main.ts, which makes each example from a typed literal, saves them in out/app.k8s.yaml and prints them.
func (p project) writeExamples(examples []example) {
	var imports, objects strings.Builder
	modules := map[string]int{}
	for i, e := range examples {
		module := fmt.Sprintf("./%s/%s/index.js", e.suite, e.object["apiVersion"])
		if modules[module] == 0 {
			modules[module] = len(modules) + 1
			fmt.Fprintf(&imports, "import * as m%d from %q;\n", modules[module], module)
		}
		literal, err := json.Marshal(e.object)
		harness.Must(p.t, err)
		kind := e.object["kind"].(string)
		fmt.Fprintf(&objects, "new m%d.%s(chart, \"%d\", %s);\n", modules[module], strings.ToUpper(kind[:1])+kind[1:], i,
			strings.ReplaceAll(string(literal), `"__proto__":`, `["__proto__"]:`))
	}
	p.write("main.ts", imports.String()+`import { App, Chart, Yaml, YamlOutputType } from "cdk8s";
const app = new App({ outdir: "out", yamlOutputType: YamlOutputType.FILE_PER_APP });
const chart = new Chart(app, "chart");
`+objects.String()+`app.synth();
console.log(JSON.stringify(Yaml.load("out/app.k8s.yaml")));
`)
}

// checkExamples fails for an example that does not compile as a literal, or does not synthesise as written.
func (p project) checkExamples(examples []example) {
	p.writeExamples(examples)
	p.compile(harness.TypeScript7, "commonjs")
	var got []fields
	if p.run("main", &got); len(got) != len(examples) || len(got) == 0 {
		p.t.Fatalf("%d examples give %d objects", len(examples), len(got))
	}
	for i, e := range examples {
		if difference := cmp.Diff(e.object, got[i]); difference != "" {
			p.t.Errorf("%s: -written +synthesised\n%s", e.origin, difference)
		}
	}
	p.t.Logf("%d examples compile, and synthesise as written", len(examples))
}

package zod_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

func TestProgramsCompileAndRun(t *testing.T) {
	for _, f := range []flavour{zod4, zod3} {
		t.Run(f.String(), func(t *testing.T) {
			dir := f.folder(t, "usage")
			f.generate(t, filepath.Join(dir, "gen"), testdata("corners", "input.yaml"), testdata("document.yaml"))
			f.describe = true
			f.generate(t, filepath.Join(dir, "prefixed"), "--opt=zod.prefix=I", testdata("corners", "input.yaml"), testdata("barn", "input.yaml"))
			programs := []string{"usage.ts", "document.ts", "switching.ts", fmt.Sprintf("zod%d.ts", f.major)}
			for _, program := range programs {
				copyTestdata(t, dir, program)
			}
			node := map[string]any{"types": []string{"node"}}
			if compile(t, dir, harness.TypeScript7, strictest, node); f.major == 4 || harness.Full() {
				compile(t, dir, harness.TypeScript5, strictest, node)
			}
			for _, program := range programs {
				execute(t, dir, program)
			}
		})
	}
}

// crd gives a CRD of the group example.com whose root has the given properties, in YAML's flow style.
func crd(kind, properties string) string {
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[2]ss.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: %[1]s, plural: %[2]ss}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: %[3]s}}}
`, kind, strings.ToLower(kind), properties)
}

// generateInline writes a program beside the output for some CRDs.
func generateInline(t *testing.T, name, crds, program string, args ...string) string {
	t.Helper()
	dir := zod4.folder(t, name)
	harness.WriteFile(t, filepath.Join(dir, "input.yaml"), crds)
	zod4.generate(t, filepath.Join(dir, "gen"), append(args, filepath.Join(dir, "input.yaml"))...)
	harness.WriteFile(t, filepath.Join(dir, "main.ts"), program)
	return dir
}

func TestAwkwardKindNames(t *testing.T) {
	var crds, program strings.Builder
	program.WriteString(`import * as v1 from "./gen/example.com/v1/index.js";` + "\n")
	for _, kind := range strings.Fields("Index Shared Con Record Array Object Error Table TableInput TableBase TableSchema lowercase") {
		crds.WriteString(crd(kind, `{size: {type: integer, default: 1}, valueOf: {type: array, items: {type: string}}}`))
		fmt.Fprintf(&program, "export const a%[1]s: v1.%[1]s = v1.%[1]sSchema.parse({ apiVersion: %[2]q, kind: %[1]q });\n", kind, "example.com/v1")
	}
	dir := generateInline(t, "names", crds.String(), program.String())
	compile(t, dir, harness.TypeScript7, strictest)
	execute(t, dir, "main.ts")

	entries, err := os.ReadDir(filepath.Join(dir, "gen", "example.com", "v1"))
	harness.Must(t, err)
	seen := map[string]bool{"con.ts": true}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if seen[name] {
			t.Errorf("%s cannot be written on macOS or Windows", entry.Name())
		}
		seen[name] = true
	}
}

func TestPrefix(t *testing.T) {
	const program = `import { IBundleBaseSchema, IBundleSchema, IBundleSpecSchema } from "./gen/example.com/v1/Bundle.js";
import type { IBundle, IBundleInput } from "./gen/example.com/v1/Bundle.js";
const input: IBundleInput = { apiVersion: "example.com/v1", kind: "Bundle", spec: IBundleSpecSchema.parse({}) };
export const bundles: IBundle[] = [IBundleSchema.parse(input), IBundleBaseSchema.parse(input)];
`
	dir := generateInline(t, "prefix", crd("Bundle", `{spec: {type: object, properties: {paused: {type: boolean}}}}`), program, "--opt", "zod.prefix=I")
	compile(t, dir, harness.TypeScript7, strictest)
	execute(t, dir, "main.ts")
}

func TestLoadsAsESMAndCommonJS(t *testing.T) {
	const program = `import { CornerSchema } from "./gen/example.com/v1/index.js";
if (CornerSchema.parse({ apiVersion: "example.com/v1", kind: "Corner", metadata: {}, range: {} }).range?.most !== 9) throw new Error("no default");
`
	for _, system := range []string{"module", "commonjs"} {
		dir := generateInline(t, system, harness.ReadFile(t, testdata("corners", "input.yaml")), program)
		harness.WriteFile(t, filepath.Join(dir, "package.json"), fmt.Sprintf(`{"type": %q}`, system))
		compile(t, dir, harness.TypeScript7, map[string]any{"noEmit": false})
		harness.Run(t, dir, "node", "main.js")
	}
}

func TestHostileTextStaysText(t *testing.T) {
	const text = `*/ throw 1; /* \" ' ${x} \\ \n// @ts-nocheck\n@deprecated \u2028 \u202e \u0000 </script> #__PURE__` + " ` 😀"
	properties := strings.ReplaceAll(`{"TEXT": {type: string, description: "TEXT", enum: ["TEXT", b], default: "TEXT", format: "TEXT",
    x-kubernetes-validations: [{rule: "self != 'b' // */", message: "TEXT"}]}, other: {type: string, pattern: "a*/\n"}}`, "TEXT", text)
	program := strings.ReplaceAll(`import { TrapSchema } from "./gen/example.com/v1/index.js";
const head = { apiVersion: "example.com/v1", kind: "Trap" };
if (TrapSchema.parse(head)["TEXT"] !== "TEXT") throw new Error("the default changed");
if (TrapSchema.safeParse({ ...head, "TEXT": "b" }).error?.issues[0]?.message !== "TEXT") throw new Error("the message changed");
`, "TEXT", text)
	dir := generateInline(t, "hostile", crd("Trap", properties), program)
	compile(t, dir, harness.TypeScript7, strictest)
	execute(t, dir, "main.ts")
}

func TestLargeSchemasCompileAndRun(t *testing.T) {
	const depth, width = 190, 5000
	deep, value := `{type: integer, default: 1}`, "null"
	for level := range depth {
		if level%2 == 0 {
			deep, value = fmt.Sprintf(`{type: object, properties: {n%d: %s}}`, level, deep), fmt.Sprintf("{ n%d: %s }", level, value)
		} else {
			deep, value = `{type: array, items: `+deep+`}`, "["+value+"]"
		}
	}
	var fields, members []string
	for i := range width {
		fields, members = append(fields, fmt.Sprintf("f%d: {type: string}", i)), append(members, fmt.Sprintf("m%d", i))
	}
	properties := fmt.Sprintf(`{deep: %s, wide: {type: object, properties: {%s}}, choice: {type: string, enum: [%s]}}`,
		deep, strings.Join(fields, ", "), strings.Join(members, ", "))
	program := `import { GiantSchema } from "./gen/example.com/v1/index.js";
const giant = GiantSchema.parse({ apiVersion: "example.com/v1", kind: "Giant", wide: { f9: "a" }, choice: "m9", deep: ` + value + ` });
if (!JSON.stringify(giant.deep).includes('"n0":1')) throw new Error("no default at the bottom");
`
	dir := generateInline(t, "large", crd("Giant", properties), program)
	compile(t, dir, harness.TypeScript7)
	execute(t, dir, "main.ts")
}

func TestDescriptionsShowOnHover(t *testing.T) {
	const properties = `{spec: {type: object, description: The wish., properties: {size: {type: integer, default: 1, description: "How big @all."}}}}`
	const program = `import { BoxSchema, BoxSpecBaseSchema, type BoxSpec, type BoxSpecInput } from "./gen/example.com/v1/index.js";
export let spec: /*?*/BoxSpec;
export const input: BoxSpecInput = { /*?*/size: 2 };
BoxSchema.parse({})./*?*/spec?./*?*/size;
BoxSpecBaseSchema.pick({ size: true }).parse({})./*?*/size;
`
	const wish, size = "The wish.\n", `How big \@all. @default` + "\n"
	dir := generateInline(t, "hover", crd("Box", properties), program)
	if got, want := harness.Run(t, dir, "node", testdata("hover.mjs")).Stdout, wish+size+wish+size+size; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

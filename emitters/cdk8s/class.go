package cdk8s

import (
	"slices"

	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

// classImports uses local names that start in lower case, which no type's does.
func (p *printer) classImports(k *model.Kind) string {
	imports := "import type * as cdk8s from \"cdk8s\";\nimport type * as constructs from \"constructs\";\n" +
		"import * as runtime from " + typescript.ImportPath(p.path, resourceHelper) + ";\n"
	if path, ok := p.schemaPaths[k]; ok {
		imports += "import { validator } from " + typescript.ImportPath(p.path, validateHelper) + ";\n" +
			"import { " + className(k) + "Schema as schema } from " + typescript.ImportPath(p.path, path) + ";\n"
	}
	return imports
}

func (p *printer) class(k *model.Kind, fields *model.Schema) {
	name, export := className(k), "export "
	// The code that TypeScript writes for CommonJS needs the global of that name.
	if name == "Object" {
		name, export = "_Object", ""
	}
	props := "props: " + p.props[k]
	if !slices.ContainsFunc(fields.Properties, func(field model.Property) bool { return !p.ts.Optional(fields, field) }) {
		props += " = {}"
	}
	validator := ""
	if len(p.schemaPaths) > 0 {
		validator = ", validator(schema)"
	}

	p.printf("\n")
	doc := typescript.DescribeType(k.Schema.Ref)
	doc.Add(typescript.RuleNotes(fields)...)
	doc.Write(&p.body, "")
	p.printf(`%[1]sclass %[2]s extends runtime.Resource {
  static readonly GVK = { apiVersion: %[3]s, kind: %[4]s } as const;

  /** Gives a plain manifest, to put inside another object. */
  static manifest(%[5]s): %[6]s & typeof %[2]s.GVK {
    return runtime.manifest(%[2]s.GVK, props);
  }

  constructor(scope: constructs.Construct, id: string, %[5]s) {
    super(scope, id, %[2]s.manifest(props)%[7]s);
  }
}
`, export, name, typescript.String(k.APIVersion()), typescript.String(k.Name), props, p.props[k], validator)
	if export == "" {
		p.printf("export { %s as %s };\n", name, className(k))
	}
}

func (p *printer) propsType(k *model.Kind, fields *model.Schema) {
	p.printf("\n/** The fields of `%s`. */\nexport type %s = {\n", className(k), p.props[k])
	p.printf("  apiVersion?: %s | undefined;\n  kind?: %s | undefined;\n", typescript.String(k.APIVersion()), typescript.String(k.Name))
	p.printf("  /** The chart adds its namespace and labels, and a name if there is none. */\n")
	p.printf("  metadata?: cdk8s.ApiObjectMetadata | undefined;\n")
	for _, field := range fields.Properties {
		p.ts.Member(&p.body, "  ", fields, field)
	}
	if typescript.InvitesOtherKeys(fields) {
		p.printf("  [key: string]: unknown;\n")
	}
	p.printf("};\n")
}

package cdktf

import (
	"github.com/crdbind/crdbind/emitters/internal/typescript"
	"github.com/crdbind/crdbind/generator/model"
)

var metadataTypes = map[model.Scope]string{
	model.Namespaced:   "NamespacedMetadata",
	model.Cluster:      "ClusterMetadata",
	model.UnknownScope: "Metadata",
}

// construct writes a kind's class and its config.
func (f *file) construct(k *model.Kind, manifest *model.Type) {
	class := f.classes[k]
	f.importf(`type * as constructs from "constructs"`)
	f.importf("* as runtime from %s", typescript.ImportPath(f.path, manifestHelper))

	f.printf("\n")
	doc := typescript.DescribeType(k.Schema.Ref)
	doc.Add(notes(manifest.Schema)...)
	doc.Write(&f.body, "")
	f.printf("export class %s extends runtime.Resource {\n", class)
	f.printf("  constructor(scope: constructs.Construct, id: string, config: %sConfig) {\n", class)
	f.printf("    super(scope, id, config, {\n")
	f.kindInfo(k, manifest)
	f.printf("    });\n  }\n}\n")

	f.printf("\n/** The settings of {@link %s}. */\n", class)
	f.printf("export interface %sConfig extends runtime.Config {\n", class)
	f.printf("  /** The object to create. */\n  readonly manifest: {\n")
	f.manifestFields(k, manifest.Schema)
	f.printf("  };\n}\n")
}

func (f *file) kindInfo(k *model.Kind, manifest *model.Type) {
	member := func(key, value string) { f.printf("      %s: %s,\n", key, value) }
	member("apiVersion", typescript.String(k.APIVersion()))
	member("kind", typescript.String(k.Name))
	if k.Scope != model.UnknownScope {
		member("scope", typescript.String(string(k.Scope)))
	}
	if keys := keysThatKeepNull(manifest); len(keys) > 0 {
		member("keepsNull", "["+typescript.Strings(keys)+"]")
	}
	if path, ok := f.schemaPaths[k]; ok {
		f.importf("{ validator } from %s", typescript.ImportPath(f.path, validateHelper))
		f.importf("{ %sSchema as schema } from %s", k.Schema.Ref.Name, typescript.ImportPath(f.path, path))
		member("validate", "validator(schema)")
	}
}

func (f *file) manifestFields(k *model.Kind, manifest *model.Schema) {
	const indent = "    "
	f.printf("%sapiVersion?: %s | undefined;\n", indent, typescript.String(k.APIVersion()))
	f.printf("%skind?: %s | undefined;\n", indent, typescript.String(k.Name))
	if f.ScalarTokens {
		f.printf("%smetadata: runtime.Plain%s;\n", indent, metadataTypes[k.Scope])
	} else {
		f.printf("%smetadata: runtime.%s | %s;\n", indent, metadataTypes[k.Scope], f.reference(k.Schema)[0])
	}
	for _, property := range manifest.Properties {
		f.types.Member(&f.body, indent, manifest, property)
	}
	if typescript.InvitesOtherKeys(manifest) {
		f.printf("%s/** The provider refuses a status. */\n%[1]sstatus?: undefined;\n%[1]s[key: string]: unknown;\n", indent)
	}
}

package cdktf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/emitters/cdktf"
	"github.com/crdbind/crdbind/generator"
)

func crd(group, version, kind, schema string) string {
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[5]s.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[5]s}
  versions: [{name: %[2]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, %[4]s}}}]
`, group, version, kind, schema, fmt.Sprintf("p%x", kind))
}

// emit gives the files by path, and the warnings as "id path".
func emit(t *testing.T, options cdktf.Options, documents ...string) (files map[string]string, warnings []string) {
	t.Helper()
	m, _, err := generator.Load(t.Context(), []string{"-"}, generator.LoadOptions{Stdin: strings.NewReader(strings.Join(documents, "")), Package: "api"})
	if err != nil {
		t.Fatal(err)
	}
	emitter, err := cdktf.New(options)
	if err != nil {
		t.Fatal(err)
	}
	out, diagnostics, err := generator.Generate(m, []generator.Target{{Name: "cdktf", Dir: t.TempDir(), Emitter: emitter}}, generator.GenerateOptions{})
	if err != nil {
		t.Fatal(err)
	}
	files = map[string]string{}
	for _, file := range out.Targets[0].Files {
		files[file.Path] = string(file.Content)
	}
	for _, d := range diagnostics {
		warnings = append(warnings, strings.TrimSpace(d.ID+" "+d.Path))
	}
	slices.Sort(warnings)
	return files, warnings
}

func TestPathsAndNames(t *testing.T) {
	cases := []struct{ group, version, kind, path, class string }{
		{"actions.github.com", "v1alpha1", "AutoscalingRunnerSet", "com/github/actions/autoscaling-runner-set/v1alpha1.ts", "ActionsGithubComAutoscalingRunnerSetV1alpha1"},
		{"gateway.networking.k8s.io", "v1", "HTTPRoute", "io/k8s/networking/gateway/http-route/v1.ts", "GatewayNetworkingK8sIoHTTPRouteV1"},
		{"gateway.networking.k8s.io", "v1", "HttpRoute", "io/k8s/networking/gateway/http-route_/v1.ts", "GatewayNetworkingK8sIoHttpRouteV1"},
		{"github.com", "v1alpha1", "Actions", "com/github/actions/v1alpha1.ts", "GithubComActionsV1alpha1"},
		{"3d-print.example.com", "v1", "Shared", "com/example/3d-print/shared/v1.ts", "_3dPrintExampleComSharedV1"},
		{"aux.example.com", "v1", "Con", "com/example/aux_/con_/v1.ts", "AuxExampleComConV1"},
	}
	var documents []string
	for _, c := range cases {
		documents = append(documents, crd(c.group, c.version, c.kind, ""))
	}
	files, _ := emit(t, cdktf.Options{}, documents...)
	for _, c := range cases {
		for _, want := range []string{"export class " + c.class + " ", "export interface " + c.class + "Config "} {
			if !strings.Contains(files[c.path], want) {
				t.Errorf("%s lacks %q", c.path, want)
			}
		}
	}
}

func TestShapesAreDeclaredOnceAndStatusNever(t *testing.T) {
	const schema = `properties: {
    door: {type: object, properties: {width: {type: integer, description: How wide.}}},
    status: {type: object, properties: {heat: {type: integer}}}}`
	files, _ := emit(t, cdktf.Options{}, crd("example.com", "v1", "Kiln", schema), crd("example.com", "v1", "Oven", schema))
	for path, content := range files {
		if has, want := strings.Contains(content, "How wide."), path == "com/example/_shared/v1.ts"; has != want {
			t.Errorf("%s: declares the door: %t", path, has)
		}
		if strings.Contains(content, "heat") {
			t.Errorf("%s declares the status", path)
		}
	}
}

func TestWarnsOfWhatTheProviderCannotSend(t *testing.T) {
	_, got := emit(t, cdktf.Options{}, crd("example.com", "v1", "Kiln", `required: [closer, status], properties: {
    closer: {type: string, nullable: true},
    ceiling: {type: integer, nullable: true, default: 1},
    note: {type: string, nullable: true},
    readings: {type: array, items: {type: integer, nullable: true}},
    settings: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: string}}},
    payload: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true},
    status: {type: object, required: [a], properties: {a: {type: string, nullable: true}}}}`))
	want := []string{"cdktf-extra-keys-not-sent settings", "cdktf-null-not-sent ceiling", "cdktf-null-not-sent closer",
		"cdktf-null-not-sent readings[]", "cdktf-status-required status"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDocumentWithoutKindsGivesNothing(t *testing.T) {
	files, warnings := emit(t, cdktf.Options{}, `{"openapi": "3.0.3", "info": {"title": "a", "version": "1"}, "paths": {},
		"components": {"schemas": {"Pet": {"type": "object"}}}}`)
	if len(files) > 0 || !slices.Equal(warnings, []string{"cdktf-no-kinds"}) {
		t.Errorf("got %d files and the warnings %q", len(files), warnings)
	}
}

func TestImportsFollowTheOptions(t *testing.T) {
	files, _ := emit(t, cdktf.Options{Runtime: cdktf.CDKTN}, crd("example.com", "v1", "Kiln", ""))
	for path, content := range files {
		for _, unwanted := range []string{`"cdktf"`, `"@cdktf/`, `"zod"`} {
			if strings.Contains(content, unwanted) {
				t.Errorf("%s imports %s", path, unwanted)
			}
		}
	}
	if _, err := cdktf.New(cdktf.Options{Runtime: "cdk8s"}); err == nil {
		t.Error("an unknown runtime is taken")
	}
}

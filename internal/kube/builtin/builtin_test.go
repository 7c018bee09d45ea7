package builtin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/crdbind/crdbind/internal/kube/field"
)

func release(t testing.TB, version string) *Release {
	t.Helper()
	r, err := Lookup(version)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func parse(t testing.TB, text string) (object map[string]any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte("{"+text+"}"), &object); err != nil {
		t.Fatal(err)
	}
	return widened(object).(map[string]any)
}

func widened(value any) any {
	switch value := value.(type) {
	case int:
		return int64(value)
	case []any:
		for i := range value {
			value[i] = widened(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = widened(value[key])
		}
	}
	return value
}

func lines(errs field.Errors) string {
	var all []string
	for _, e := range errs {
		all = append(all, fmt.Sprintf("%s %s: %s", e.Path, strings.TrimPrefix(string(e.Type), "FieldValue"), e.Message))
	}
	return strings.Join(all, "\n")
}

func TestCreate(t *testing.T) {
	const named = "metadata: {name: a}, "
	pod := func(container string) string {
		return named + "spec: {containers: [{name: a, image: a, " + container + "}]}"
	}
	for _, c := range []struct{ release, kind, object, want string }{
		{"", "v1 Pod", pod("env: [{name: A}, {name: A}], imagePullPolicy: '', ports: null"), ""},
		{"", "v1 Pod", pod("imagePullPolicy: always"), `spec.containers[0].imagePullPolicy NotSupported: cannot be "always"; did you mean "Always"?`},
		{"1.30", "v1 Pod", pod("ports: [{name: a}]"), "spec.containers[0].ports[0].containerPort Required: is required"},
		{"1.32", "v1 Pod", pod("env: [{name: ''}]"), "spec.containers[0].env[0].name Required: must not be empty"},
		{"", "v1 Pod", pod("env: [{name: A, value: 1}]"), "spec.containers[0].env[0].value BadRequest: must be a string, not 1; put it in quotes"},
		{"", "v1 Pod", pod("resorces: {}"), `spec.containers[0].resorces UnknownField: unknown field; did you mean "resources"?`},
		{"", "v1 Pod", pod("resources: {limits: {memory: 1GB}}"),
			`spec.containers[0].resources.limits[memory] BadRequest: must be a quantity: a number with an optional suffix, such as 2, 500m, 1.5G or 128Mi, not "1GB"`},
		{"", "v1 Pod", pod("") + ", status: {phase: Dancing, conditions: [{}]}", ""},
		{"", "v1 Pod", pod("") + ", status: {phase: 1}", "status.phase BadRequest: must be a string, not 1; put it in quotes"},
		{"1.34", "v1 Pod", pod("restartPolicyRules: []"), ""},
		{"1.33", "v1 Pod", pod("restartPolicyRules: []"), `spec.containers[0].restartPolicyRules UnknownField: unknown field; did you mean "restartPolicy"?`},
		{"", "apps/v1 Deployment", named, "spec.selector Required: is required\nspec.template.spec.containers Required: is required"},
		{"", "v1 ReplicationController", named + "spec: {replicas: 3000000000}", "spec.replicas BadRequest: must be a whole number that fits in 32 bits, not 3000000000"},
		{"", "rbac.authorization.k8s.io/v1 ClusterRole", "metadata: {name: 'system:A', namespace: _}", ""},
		{"", "v1 LimitRange", "", ""},
		{"", "v1 ConfigMap", "", "metadata.name Required: is required, unless a new object has a generateName"},
		{"", "v1 Namespace", "metadata: {name: a.b}", "metadata.name Invalid: must be lower-case letters, digits and '-', with a letter or digit at each end"},
		{"1.36", "v1 Service", "metadata: {name: 1a}", ""},
		{"1.35", "v1 Service", "metadata: {name: 1a}", "metadata.name Invalid: must be lower-case letters, digits and '-', starting with a letter and ending with a letter or digit"},
		{"", "v1 Secret", "metadata: {name: a, annotations: {pin: 4711}}, data: {a: hunter2, b: 4711}, stringData: {c: 4711}, immutable: hunter2",
			"data[a] BadRequest: must be base64; put plain text under stringData\ndata[b] BadRequest: must be base64; put plain text under stringData\nimmutable BadRequest: must be true or false\n" +
				"metadata.annotations[pin] BadRequest: must be a string; put it in quotes\nstringData[c] BadRequest: must be a string; put it in quotes"},
	} {
		apiVersion, name, _ := strings.Cut(c.kind, " ")
		if got := lines(release(t, c.release).Kind(apiVersion, name).Create(parse(t, c.object))); got != c.want {
			t.Errorf("%s %s {%s}:\n got %s\nwant %s", c.release, c.kind, c.object, got, c.want)
		}
	}
}

func TestUpdateExcusesOnlyOldFaults(t *testing.T) {
	service := release(t, "").Kind("v1", "Service")
	old := parse(t, "metadata: {name: Old}, spec: {type: Odd}")
	got := lines(service.Update(old, parse(t, "metadata: {name: Old}, spec: {type: Odd, ports: [{}]}")))
	if want := "spec.ports[0].port Required: is required"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnserved(t *testing.T) {
	for _, c := range []struct{ release, apiVersion, kind, want string }{
		{"1.34", "batch/v1beta1", "CronJob", ", which was removed in 1.25; use batch/v1"},
		{"1.34", "extensions/v1beta1", "Ingress", ", which was removed in 1.22; use networking.k8s.io/v1"},
		{"1.34", "policy/v1beta1", "PodSecurityPolicy", ", which was removed in 1.25"},
		{"1.34", "apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", ", which was removed in 1.22; use apiextensions.k8s.io/v1"},
		{"1.32", "flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", ", which was removed in 1.32; use flowcontrol.apiserver.k8s.io/v1"},
		{"1.33", "resource.k8s.io/v1", "DeviceClass", ", which came in 1.34; use resource.k8s.io/v1beta2"},
		{"1.34", "autoscaling/v3", "HorizontalPodAutoscaler", "; use autoscaling/v2"},
		{"1.34", "v1", "Deployment", "; use apps/v1"},
		{"1.31", "flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", ""},
		{"1.34", "serving.knative.dev/v1", "Service", ""},
		{"1.34", "apps/v1", "Deploymnet", ""},
	} {
		if c.want != "" {
			c.want = fmt.Sprintf("Kubernetes %s does not serve %s %s%s", c.release, c.apiVersion, c.kind, c.want)
		}
		if got := release(t, c.release).Unserved(c.apiVersion, c.kind); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestLookup(t *testing.T) {
	for _, version := range []string{"1.34", "v1.34", "1.34.3", "v1.34.2-gke.1", "1.34+"} {
		if got := release(t, version).String(); got != "1.34" {
			t.Errorf("%s is read as %s", version, got)
		}
	}
	for _, version := range []string{"1.29", "1.99", "1.3", "34", "2.34", "1.34x", "latest"} {
		if _, err := Lookup(version); err == nil {
			t.Errorf("%s is taken", version)
		}
	}
}

// TestTableIsWhole reads all that the table has for every release, which no run does.
func TestTableIsWhole(t *testing.T) {
	for _, r := range releases() {
		seen := map[*members]bool{}
		var visit func(f *form, path string)
		visit = func(f *form, path string) {
			switch f.sort {
			case listForm, mapForm:
				visit(f.element, path)
			case structForm:
				m := f.members()
				if seen[m] {
					return
				}
				seen[m] = true
				if !slices.IsSorted(m.keys) || len(slices.Compact(slices.Clone(m.keys))) < len(m.keys) {
					t.Errorf("%s %s: the keys are out of order, or repeat: %v", r, path, m.keys)
				}
				for i := range m.keys {
					visit(m.fields[i].form, path+"."+m.keys[i])
				}
			case enumForm:
				if len(f.values) == 0 {
					t.Errorf("%s %s: the enum has no values", r, path)
				}
			case "metadata", "any":
			default:
				if leafProblem(f.sort, map[string]any{}) == "" {
					t.Errorf("%s %s: %s is no known type", r, path, f.sort)
				}
			}
		}
		for _, k := range r.Kinds() {
			if k.form != nil {
				if visit(k.form, k.Name); k.metadata.Name == nil || !slices.Contains(k.form.members().keys, "metadata") {
					t.Errorf("%s %s: no metadata, or no rule for names", r, k.Name)
				}
			}
		}
	}
}

// BenchmarkFirstUse is what the table costs a run that meets no built-in kind, and one that meets a Deployment.
func BenchmarkFirstUse(b *testing.B) {
	fresh := func() *Release {
		r := &Release{minor: 34}
		kinds := r.readKinds()
		r.kinds = func() map[string][]*Kind { return kinds }
		return r
	}
	b.Run("none", func(b *testing.B) {
		for b.Loop() {
			fresh().Kind("example.com/v1", "Coop")
		}
	})
	b.Run("deployment", func(b *testing.B) {
		object := parse(b, "metadata: {name: a}, spec: {selector: {}, template: {spec: {containers: [{name: a, image: a, ports: [{containerPort: 1}]}]}}}")
		for b.Loop() {
			fresh().Kind("apps/v1", "Deployment").Create(object)
		}
	})
}

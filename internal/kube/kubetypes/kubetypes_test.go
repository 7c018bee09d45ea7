package kubetypes

import (
	"slices"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/generator/model"
)

const core = "io.k8s.api.core.v1."

// schemaOf gives the schema that controller-gen would make of a type in a release, without descriptions.
func schemaOf(typ string, r Release) *model.Schema {
	if item, ok := strings.CutPrefix(typ, "[]"); ok {
		return &model.Schema{Type: model.Array, Items: schemaOf(item, r)}
	}
	if value, ok := strings.CutPrefix(typ, "{}"); ok {
		return &model.Schema{Type: model.Object, AdditionalProperties: schemaOf(value, r)}
	}
	switch typ {
	case "quantity":
		return &model.Schema{IntOrString: true, Pattern: quantityPattern}
	case "intorstring":
		return &model.Schema{IntOrString: true}
	}
	if types := jsonTypes[typ]; types != nil {
		return &model.Schema{Type: types[0], Format: map[string]string{"int32": "int32", "time": "date-time", "bytes": "byte"}[typ]}
	}
	s := &model.Schema{Type: model.Object}
	if t := table().byName[typ]; t != nil {
		for _, f := range t.fields {
			if f.in(r) {
				s.Properties = append(s.Properties, model.Property{Name: f.name, Schema: schemaOf(f.typ, r)})
			}
			if f.in(r) && f.required {
				s.Required = append(s.Required, f.name)
			}
		}
	}
	return s
}

func with(s *model.Schema, key string, member *model.Schema) *model.Schema {
	s.Properties = append(slices.DeleteFunc(s.Properties, func(p model.Property) bool { return p.Name == key }), model.Property{Name: key, Schema: member})
	slices.SortFunc(s.Properties, func(a, b model.Property) int { return strings.Compare(a.Name, b.Name) })
	return s
}

func only(s *model.Schema, keys ...string) *model.Schema {
	s.Properties = slices.DeleteFunc(s.Properties, func(p model.Property) bool { return !slices.Contains(keys, p.Name) })
	return s
}

func requiring(s *model.Schema, keys ...string) *model.Schema {
	s.Required = keys
	return s
}

func text(description string) *model.Schema {
	return &model.Schema{Type: model.String, Description: description}
}

func TestTableSpansTheStatedReleases(t *testing.T) {
	if pod := table().byName[core+"Pod"]; pod.first != Oldest || pod.last != Newest {
		t.Errorf("the table covers %s to %s", pod.first, pod.last)
	}
}

func TestEveryReleaseIsRecognisedWithoutDescriptions(t *testing.T) {
	names := []string{"io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector", "io.k8s.api.batch.v1.JobSpec", "io.k8s.api.apps.v1.DeploymentSpec"}
	for name := range strings.FieldsSeq(`Container PodSpec PodTemplateSpec Volume EnvVar Affinity Probe SecurityContext PodSecurityContext
		ObjectReference ResourceRequirements PersistentVolumeClaimSpec ServiceSpec TopologySpreadConstraint VolumeMount Toleration`) {
		names = append(names, core+name)
	}
	for _, name := range names {
		for r := Oldest; r <= Newest; r++ {
			s := schemaOf(name, r)
			if got := Recognize(s, "", "mine"); got != name {
				t.Errorf("%s of %s is taken for %q", name, r, got)
			}
			// In this release a Job has fields from an alpha package, which the table leaves out.
			hasAlphaFields := r == 37 && ShortName(name) == "JobSpec"
			if fit, ok := NewFitter(r).Fit(s, name); !hasAlphaFields && (!ok || fit.Lost != nil || fit.Stricter != nil) {
				t.Errorf("%s of %s does not fit itself: %+v", name, r, fit)
			}
		}
	}
}

func TestRecognize(t *testing.T) {
	of := func(name string) *model.Schema { return schemaOf(core+name, 30) }
	condition := func() *model.Schema { return schemaOf("io.k8s.apimachinery.pkg.apis.meta.v1.Condition", 30) }
	ownWords := with(with(of("Sysctl"), "name", text("The header's name.")), "value", text("What it is set to."))
	requiredName := requiring(with(of("LocalObjectReference"), "name", text("Name of the referent.")), "name")
	for _, c := range []struct {
		why                    string
		schema                 *model.Schema
		parent, property, want string
	}{
		{"name and value alone", of("Sysctl"), "", "params", ""},
		{"under a property that upstream has too", of("PodDNSConfigOption"), "", "options", ""},
		{"named as upstream's", of("Sysctl"), "", "sysctls", "Sysctl"},
		{"named so, in other words", ownWords, "", "sysctls", ""},
		{"vouched for by the parent", of("Sysctl"), core + "HTTPGetAction", "httpHeaders", "HTTPHeader"},
		{"twin by property", of("SecretKeySelector"), "", "configMapKeyRef", "ConfigMapKeySelector"},
		{"twin by a word of the property", of("SecretKeySelector"), "", "passwordSecret", "SecretKeySelector"},
		{"twin with nothing to go by", of("SecretKeySelector"), "", "password", ""},
		{"twin by description", with(of("SecretKeySelector"), "key", text("The key of the\nsecret to select from.  Must be valid.")), "", "password", "SecretKeySelector"},
		{"upstream's words, other requirements", requiredName, "", "sourceRef", ""},
		{"a condition", condition(), "", "conditions", "Condition"},
		{"a condition of the author's", only(condition(), "lastTransitionTime", "message", "reason", "status", "type"), "", "conditions", ""},
		{"a condition that requires less", requiring(condition(), "status", "type"), "", "conditions", ""},
		{"a config that is no ConfigMap", of("SecretKeySelector"), "", "tracingConfig", ""},
		{"small twins under one name", schemaOf("io.k8s.api.apps.v1.RollingUpdateDeployment", 30), "", "rollingUpdate", ""},
		{"a name beside a selector", schemaOf("io.k8s.api.autoscaling.v2.MetricIdentifier", 30), "", "target", ""},
		{"a wrapper", with(&model.Schema{Type: model.Object}, "conditions", &model.Schema{Type: model.Array, Items: condition()}), "", "status", ""},
		{"a few of the fields", only(of("Container"), "name", "image", "env", "resources"), "", "containers", ""},
		{"a template of a few fields", with(of("PodTemplateSpec"), "spec", only(of("PodSpec"), "affinity", "tolerations")), "", "podTemplate", ""},
		{"from a later release", with(of("Container"), "future", text("")), "", "containers", "Container"},
		{"embedded in a type of the author's", with(of("Container"), "source", text("")), "", "script", ""},
		{"a field of another type", with(of("Toleration"), "key", &model.Schema{Type: model.Boolean}), "", "tolerations", ""},
		{"a quantity by its pattern", schemaOf("quantity", 30), "", "size", "Quantity"},
		{"a quantity by its place", schemaOf("intorstring", 30), core + "ResourceRequirements", "limits", "Quantity"},
		{"a port", schemaOf("intorstring", 30), core + "HTTPGetAction", "port", ""},
	} {
		if got := ShortName(Recognize(c.schema, c.parent, c.property)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestFieldName(t *testing.T) {
	got := []string{FieldName(core+"Volume", "cephfs"), FieldName(core+"PodTemplateSpec", "metadata"), FieldName(core+"Volume", "other"), FieldName("", "name")}
	if want := []string{"CephFS", "ObjectMeta", "", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFit(t *testing.T) {
	container := func() *model.Schema { return schemaOf(core+"Container", 28) }
	nullItems := &model.Schema{Type: model.Array, Items: &model.Schema{Type: model.String, Nullable: true}}
	anyQuantity := with(schemaOf(core+"ResourceRequirements", 28), "limits", schemaOf("{}intorstring", 28))
	for _, c := range []struct {
		schema  *model.Schema
		release Release
		want    string
	}{
		{container(), 28, ""},
		{container(), 99, ""},
		{container(), 26, "lost resizePolicy; lost restartPolicy"},
		{container(), 25, "lost resizePolicy; lost resources.claims; lost restartPolicy"},
		{with(container(), "resources", &model.Schema{Type: model.Object, PreserveUnknownFields: true}), 28, "lost resources.*"},
		{with(container(), "args", nullItems), 28, "lost args"},
		{with(container(), "image", &model.Schema{Type: model.Integer}), 28, "lost image"},
		{with(container(), "resources", anyQuantity), 28, "a quantity at resources.limits.*"},
		{with(container(), "image", &model.Schema{Type: model.String, Bindings: map[string]string{"go": "a/b.C"}}), 28, "customized"},
	} {
		fit, _ := NewFitter(c.release).Fit(c.schema, core+"Container")
		var got []string
		for _, p := range fit.Lost {
			got = append(got, "lost "+p.Path)
		}
		for _, p := range fit.Stricter {
			got = append(got, p.Takes+" at "+p.Path)
		}
		if fit.Customized {
			got = append(got, "customized")
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("in %s: got %q, want %q", c.release, got, c.want)
		}
	}
	if _, ok := NewFitter(22).Fit(schemaOf(core+"GRPCAction", 30), core+"GRPCAction"); ok {
		t.Error("GRPCAction fits a release before its own")
	}
}

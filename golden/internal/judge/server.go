package judge

import (
	"context"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/runtime"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// A Verdict is the API server's answer to a create. Status is checked against its
// schema instead of being dropped, and an object need not have a name.
type Verdict struct {
	Accept       bool     `json:"accept"`            // unknown fields are pruned
	AcceptStrict bool     `json:"acceptStrict"`      // unknown fields are errors
	Reasons      []string `json:"reasons,omitempty"` // unknown, metadata, scale, schema, list, cel
	Message      string   `json:"message,omitempty"` // the first error
	Stored       any      `json:"stored,omitempty"`  // after pruning and defaulting, if accepted
}

// A Server runs the API server's create pipeline for one kind and version.
type Server struct {
	apiVersion, kind string
	schema           *schema.Structural
	validator        validation.SchemaValidator
	rules            *cel.Validator
	strategy         func() strategy
}

// NewServer serves one version of a CRD.
func NewServer(crd *v1.CustomResourceDefinition, version v1.CustomResourceDefinitionVersion) (*Server, error) {
	var props apiextensions.JSONSchemaProps
	err := v1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil)
	if err != nil {
		return nil, err
	}
	structural, err := schema.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	structural = structural.DeepCopy()
	if err := defaulting.PruneDefaults(structural); err != nil {
		return nil, err
	}
	validator, _, err := validation.NewSchemaValidator(&props)
	if err != nil {
		return nil, err
	}
	var subresources apiextensions.CustomResourceSubresources
	if version.Subresources != nil {
		err := v1.Convert_v1_CustomResourceSubresources_To_apiextensions_CustomResourceSubresources(version.Subresources, &subresources, nil)
		if err != nil {
			return nil, err
		}
	}
	kind := runtimeschema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
	return &Server{
		strategy: sync.OnceValue(func() strategy {
			return customresource.NewStrategy(crdserverscheme.NewUnstructuredObjectTyper(), crd.Spec.Scope == v1.NamespaceScoped,
				kind, validator, nil, structural, subresources.Status, subresources.Scale, nil)
		}),
		apiVersion: crd.Spec.Group + "/" + version.Name,
		kind:       crd.Spec.Names.Kind,
		schema:     structural,
		validator:  validator,
		rules:      cel.NewValidator(structural, true, celconfig.PerCallLimit),
	}, nil
}

// Create gives the verdict on an object.
func (s *Server) Create(input map[string]any) Verdict {
	object := runtime.DeepCopyJSON(input)
	var v Verdict
	note := func(reason string, errs ...*field.Error) {
		if len(errs) == 0 {
			return
		}
		v.Reasons = append(v.Reasons, reason)
		if v.Message == "" {
			v.Message = errs[0].Error()
		}
	}

	_, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		note("metadata", field.Invalid(field.NewPath("metadata"), "", err.Error()))
	}
	unknown = append(unknown, pruning.PruneWithOptions(object, s.schema, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.schema)
	fieldErr, embedded := objectmeta.CoerceWithOptions(nil, object, s.schema, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if fieldErr != nil {
		note("metadata", fieldErr)
	}
	unknown = append(unknown, embedded...)
	defaulting.Default(object, s.schema)

	meta, _ := object["metadata"].(map[string]any)
	named := meta["name"] != nil || meta["generateName"] != nil
	for _, e := range s.Answer(input, nil).Errors {
		if strings.HasPrefix(e.Path, ".") {
			note("scale", field.Invalid(field.NewPath(e.Path), "", e.Message))
		} else if strings.HasPrefix(e.Path, "metadata.") && (named || e.Path != "metadata.name") {
			note("metadata", field.Invalid(field.NewPath(e.Path), "", e.Message))
		}
	}
	if prefix, ok := meta["generateName"].(string); ok && meta["name"] == nil {
		meta["name"] = generatedName(prefix)
		defer delete(meta, "name")
	}

	ctx := context.Background()
	note("schema", validation.ValidateCustomResource(nil, object, s.validator)...)
	note("metadata", objectmeta.Validate(ctx, nil, object, s.schema, false)...)
	note("list", listtype.ValidateListSetsAndMaps(nil, s.schema, object)...)
	if s.rules != nil && len(v.Reasons) == 0 {
		errs, _ := s.rules.Validate(ctx, nil, s.schema, object, nil, celconfig.RuntimeCELCostBudget)
		note("cel", errs...)
	}

	v.Accept = len(v.Reasons) == 0
	v.AcceptStrict = v.Accept && len(unknown) == 0
	if v.Accept {
		v.Stored = object
	}
	if len(unknown) > 0 {
		note("unknown", field.Forbidden(field.NewPath(unknown[0]), "unknown field"))
	}
	v.Reasons = slices.Compact(v.Reasons)
	return v
}

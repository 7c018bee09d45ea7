package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
)

type strategy interface {
	rest.RESTCreateStrategy
	rest.RESTUpdateStrategy
}

// An Answer is all that the server says to a create or an update. The server
// stops at unknown fields; here they are pruned, and the other errors follow.
type Answer struct {
	Accept  bool     `json:"accept"` // under strict validation: no Errors and no Unknown
	Errors  []Error  `json:"errors,omitempty"`
	Unknown []string `json:"unknown,omitempty"`
}

// An Error is one cause of a refusal. A body that does not decode has the Type "BadRequest" and no Path.
type Error struct {
	Path    string `json:"path"`
	Type    string `json:"type"`
	Message string `json:"message"`
}

// Answer runs a create or, given the stored object, an update, through the server's own strategy.
func (s *Server) Answer(input, stored map[string]any) Answer {
	object, unknown, err := s.decode(input)
	if err == nil {
		ctx := request.WithNamespace(context.Background(), cmp.Or(object.GetNamespace(), "default"))
		rest.WipeObjectMetaSystemFields(object)
		if stored == nil {
			err = s.beforeCreate(ctx, object)
		} else {
			err = s.beforeUpdate(ctx, object, stored)
		}
	}
	return newAnswer(err, unknown)
}

func newAnswer(err error, unknown []string) Answer {
	a := Answer{Accept: err == nil && len(unknown) == 0, Unknown: unknown}
	var status *apierrors.StatusError
	if errors.As(err, &status) && apierrors.IsInvalid(err) {
		for _, cause := range status.ErrStatus.Details.Causes {
			a.Errors = append(a.Errors, Error{cause.Field, string(cause.Type), cause.Message})
		}
	} else if err != nil {
		a.Errors = []Error{{Type: "BadRequest", Message: err.Error()}}
	}
	return a
}

func (s *Server) beforeCreate(ctx context.Context, object *unstructured.Unstructured) error {
	rest.FillObjectMetaSystemFields(object)
	if prefix := object.GetGenerateName(); prefix != "" && object.GetName() == "" {
		object.SetName(generatedName(prefix))
	}
	return rest.BeforeCreate(s.strategy(), ctx, object)
}

// generatedName is one of the names that the server could make from a generateName.
func generatedName(prefix string) string { return fmt.Sprintf("%.58sbcdfg", prefix) }

func (s *Server) beforeUpdate(ctx context.Context, object *unstructured.Unstructured, stored map[string]any) error {
	old, _, err := s.decode(stored)
	if err != nil {
		return err
	}
	rest.WipeObjectMetaSystemFields(old)
	rest.FillObjectMetaSystemFields(old)
	old.SetNamespace(rest.ExpectedNamespaceForScope(request.NamespaceValue(ctx), s.strategy().NamespaceScoped()))
	old.SetResourceVersion("1")
	object.SetResourceVersion("1")
	return rest.BeforeUpdate(s.strategy(), ctx, object, old)
}

// decode prunes and defaults a copy of input, as the server does with a body or a stored object.
func (s *Server) decode(input map[string]any) (*unstructured.Unstructured, []string, error) {
	object := runtime.DeepCopyJSON(input)
	meta, found, unknown, err := objectmeta.GetObjectMetaWithOptions(object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, nil, err
	}
	unknown = append(unknown, pruning.PruneWithOptions(object, s.schema, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.schema)
	fieldErr, embedded := objectmeta.CoerceWithOptions(nil, object, s.schema, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if fieldErr != nil {
		return nil, nil, fieldErr
	}
	if found {
		if err := objectmeta.SetObjectMeta(object, meta); err != nil {
			return nil, nil, err
		}
	}
	defaulting.Default(object, s.schema)
	return &unstructured.Unstructured{Object: object}, append(unknown, embedded...), nil
}

package fakeclient_test

import (
	"context"
	"fmt"
	"log"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/crdbind/crdbind/generator"
	"github.com/crdbind/crdbind/generator/validate"
)

func Example() {
	ctx := context.Background()
	crds, _, err := generator.Load(ctx, []string{"../coop/crd.yaml"}, generator.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	validator, err := validate.New(crds, validate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	c := fake.NewClientBuilder().WithInterceptorFuncs(admission(validator)).Build()

	coop := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "example.com/v1", "kind": "Coop",
		"metadata": map[string]any{"namespace": "farm", "name": "north"},
		"spec":     map[string]any{"hens": int64(5)},
	}}
	fmt.Println(c.Create(ctx, coop), coop.Object["spec"])

	coop.Object["spec"] = map[string]any{"hens": int64(9)}
	err = c.Update(ctx, coop)
	fmt.Println(apierrors.IsInvalid(err), err)
	// Output:
	// <nil> map[hens:5 perches:2]
	// true Coop.example.com "north" is invalid: spec: Invalid value: a perch holds four hens
}

// admission defaults, prunes and validates what is created or updated, whether typed or unstructured.
// Patches and writes to a subresource pass as they do without it.
func admission(v *validate.Validator) interceptor.Funcs {
	return interceptor.Funcs{
		Create: func(ctx context.Context, c client.WithWatch, object client.Object, options ...client.CreateOption) error {
			value, err := asJSON(c, object)
			if err != nil {
				return err
			}
			if err := settle(v.Create(value), value, object); err != nil {
				return err
			}
			return c.Create(ctx, object, options...)
		},
		Update: func(ctx context.Context, c client.WithWatch, object client.Object, options ...client.UpdateOption) error {
			value, err := asJSON(c, object)
			if err != nil {
				return err
			}
			var old unstructured.Unstructured
			old.SetGroupVersionKind((&unstructured.Unstructured{Object: value}).GroupVersionKind())
			if err := c.Get(ctx, client.ObjectKeyFromObject(object), &old); err != nil {
				return err
			}
			if err := settle(v.Update(old.Object, value), value, object); err != nil {
				return err
			}
			return c.Update(ctx, object, options...)
		},
	}
}

// asJSON fills in the apiVersion and kind, which a typed object leaves empty.
func asJSON(c client.Client, object client.Object) (map[string]any, error) {
	kind, err := c.GroupVersionKindFor(object)
	if err != nil {
		return nil, err
	}
	value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
	if err != nil {
		return nil, err
	}
	value["apiVersion"], value["kind"] = kind.ToAPIVersionAndKind()
	return value, nil
}

// settle gives the error that a server would, or else makes object what the server would store.
func settle(result validate.Result, sent map[string]any, object client.Object) error {
	var causes field.ErrorList
	for _, e := range result.Errors {
		// A controller's requests are not strict, so an unknown field is only pruned.
		if e.Type != validate.UnknownField {
			causes = append(causes, &field.Error{Type: field.ErrorType(e.Type), Field: e.Path, Detail: e.Message, BadValue: field.OmitValueType{}})
		}
	}
	if causes != nil {
		return apierrors.NewInvalid((&unstructured.Unstructured{Object: sent}).GroupVersionKind().GroupKind(), object.GetName(), causes)
	}
	if result.Stored == nil {
		return nil
	}
	// The fake client keeps the metadata, such as a generated name and the resourceVersion.
	stored := runtime.DeepCopyJSON(result.Stored)
	stored["metadata"] = sent["metadata"]
	reflect.ValueOf(object).Elem().SetZero()
	return runtime.DefaultUnstructuredConverter.FromUnstructured(stored, object)
}

package fakeclient_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/crdbind/crdbind/generator/validate"
)

func TestTypedObjects(t *testing.T) {
	validator, err := validate.New(nil, validate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := fake.NewClientBuilder().WithInterceptorFuncs(admission(validator)).Build()

	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "farm", GenerateName: "feed-"}, Data: map[string]string{"grain": "oats"}}
	if err := c.Create(t.Context(), settings); err != nil {
		t.Fatal(err)
	}
	if err := c.Update(t.Context(), settings); err != nil {
		t.Fatal(err)
	}
	if settings.Data["grain"] != "oats" || settings.ResourceVersion != "2" {
		t.Errorf("stored %v", settings)
	}
	settings.Labels = map[string]string{"grain": "rolled oats"}
	if err := c.Update(t.Context(), settings); !apierrors.IsInvalid(err) {
		t.Errorf("a label with a space gives %v", err)
	}
}

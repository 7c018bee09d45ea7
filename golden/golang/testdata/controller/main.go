// Command controller uses generated bindings as a controller would, and fails at the first surprise.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"

	apiary "github.com/crdbind/crdbind/golden/_work/go/controller/api/apiary.example.com/v1"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	scheme := runtime.NewScheme()
	must("register", apiary.AddToScheme(scheme))
	flag.Parse()
	restConfig, err := config.GetConfig()
	must("read the kubeconfig", err)
	c, err := client.NewWithWatch(restConfig, client.Options{Scheme: scheme, FieldValidation: metav1.FieldValidationStrict})
	must("connect", err)
	events, err := c.Watch(ctx, &apiary.HiveList{})
	must("watch", err)

	hive := &apiary.Hive{
		ObjectMeta: metav1.ObjectMeta{Name: "north", Namespace: "default"},
		Spec: apiary.HiveSpec{
			Budget:      new(resource.MustParse("2Gi")),
			Tolerations: []corev1.Toleration{{Key: "smoke", Operator: corev1.TolerationOpExists}},
			Queen:       apiary.Nullable[string]{Null: true},
			Settings:    &runtime.RawExtension{Raw: []byte(`{"any":[9007199254740993,null]}`)},
		},
	}
	want := hive.Spec.DeepCopy()
	want.Frames, want.Keepers = new(int32(10)), []string{}
	must("create", c.Create(ctx, hive))
	same("the created spec", hive.Spec, *want)
	same("the first event", next(events, watch.Added).Spec, *want)

	var hives apiary.HiveList
	must("list", c.List(ctx, &hives, client.InNamespace("default")))
	same("the list", []any{len(hives.Items), hives.Items[0].Spec}, []any{1, *want})

	hive.Spec.Frames, hive.Spec.Queen = new(int32(0)), apiary.Nullable[string]{}
	want.Frames, want.Queen = new(int32(0)), apiary.Nullable[string]{Value: new("unnamed")}
	must("update", c.Update(ctx, hive))
	same("the updated spec", next(events, watch.Modified).Spec, *want)

	before := hive.DeepCopy()
	hive.Status = &apiary.HiveStatus{}
	meta.SetStatusCondition(&hive.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Humming"})
	must("patch the status", c.Status().Patch(ctx, hive, client.MergeFrom(before)))
	same("the status", meta.IsStatusConditionTrue(next(events, watch.Modified).Status.Conditions, "Ready"), true)

	must("delete", c.Delete(ctx, hive))
	next(events, watch.Deleted)
	fmt.Println("created, listed, watched, updated, patched and deleted")
}

func next(events watch.Interface, want watch.EventType) *apiary.Hive {
	event := <-events.ResultChan()
	same("the event's type", event.Type, want)
	return event.Object.(*apiary.Hive)
}

func must(step string, err error) {
	if err != nil {
		log.Fatalf("%s: %v", step, err)
	}
}

func same(what string, got, want any) {
	if !equality.Semantic.DeepEqual(got, want) {
		log.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

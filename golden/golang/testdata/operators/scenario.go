package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type server struct {
	ctx       context.Context
	client    client.Client
	informers cache.Cache
}

type configuration[A any] interface {
	runtime.ApplyConfiguration
	WithLabels(map[string]string) A
}

// A scenario is what two managers do to one kind.
type scenario[O client.Object, A configuration[A]] struct {
	object                 O
	list                   client.ObjectList
	blank                  func(name, namespace string) A
	extract, extractStatus func(O, string) (A, error)
	// first and second set different fields, and change alters what first set.
	first, second, change, status func(A)
	// spoil is a merge patch that the server takes, and that leaves a value at badPath which does not decode.
	spoil, badPath string
}

func (s scenario[O, A]) run(on server) {
	s.applyAsTwoManagers(on)
	s.watchWithBadObject(on)
	fmt.Printf("%T: applied, extracted and watched\n", s.object)
}

func (s scenario[O, A]) with(name string, steps ...func(A)) A {
	configuration := s.blank(name, "default")
	for _, step := range steps {
		step(configuration)
	}
	return configuration
}

func (s scenario[O, A]) extracted(on server, extract func(O, string) (A, error), manager string) A {
	must("get", on.client.Get(on.ctx, client.ObjectKey{Namespace: "default", Name: "good"}, s.object))
	configuration, err := extract(s.object, manager)
	must("extract", err)
	return configuration
}

func (s scenario[O, A]) applyAsTwoManagers(on server) {
	label := func(a A) { a.WithLabels(map[string]string{"team": "a"}) }
	must("apply the first fields", on.client.Apply(on.ctx, s.with("good", s.first), client.FieldOwner("first")))
	must("apply the second fields", on.client.Apply(on.ctx, s.with("good", s.second), client.FieldOwner("second")))
	must("apply a label", on.client.Apply(on.ctx, s.with("good", label), client.FieldOwner("labeller"), client.ForceOwnership))
	must("apply the status", on.client.Status().Apply(on.ctx, s.with("good", s.status), client.FieldOwner("first")))

	changed := s.extracted(on, s.extract, "first")
	same("the first manager's fields", changed, s.with("good", s.first))
	s.change(changed)
	must("apply the change", on.client.Apply(on.ctx, changed, client.FieldOwner("first")))
	same("the changed fields", s.extracted(on, s.extract, "first"), s.with("good", s.first, s.change))
	same("the second manager's fields", s.extracted(on, s.extract, "second"), s.with("good", s.second))
	same("the label", s.extracted(on, s.extract, "labeller"), s.with("good", label))
	same("the status", s.extracted(on, s.extractStatus, "first"), s.with("good", s.status))
}

func (s scenario[O, A]) watchWithBadObject(on server) {
	must("apply another", on.client.Apply(on.ctx, s.with("bad", s.first), client.FieldOwner("first")))
	kind, err := on.client.GroupVersionKindFor(s.object)
	must("find the kind", err)
	stored := &unstructured.Unstructured{}
	stored.SetGroupVersionKind(kind)
	stored.SetNamespace("default")
	stored.SetName("bad")
	patch := client.RawPatch(types.MergePatchType, []byte(s.spoil))
	must("spoil the spec", on.client.Patch(on.ctx, stored, patch))
	must("spoil the status", on.client.Status().Patch(on.ctx, stored, patch))
	before := stored.DeepCopy()

	must("list from the informer", on.informers.List(on.ctx, s.list))
	same("the number of objects", meta.LenList(s.list), 2)
	must("get from the informer", on.informers.Get(on.ctx, client.ObjectKeyFromObject(stored), s.object))
	report := fmt.Sprint(reflect.ValueOf(s.object).Elem().FieldByName("Undecoded").Interface())
	if want := kind.Kind + " default/bad: " + s.badPath + ": "; !strings.HasPrefix(report, want) {
		log.Fatalf("Undecoded says %q, want %q", report, want)
	}

	s.object.SetLabels(map[string]string{"seen": "yes"})
	must("write it back", on.client.Update(on.ctx, s.object))
	must("write its status back", on.client.Status().Update(on.ctx, s.object))
	must("read it again", on.client.Get(on.ctx, client.ObjectKeyFromObject(stored), stored))
	same("the spec and status", []any{stored.Object["spec"], stored.Object["status"]}, []any{before.Object["spec"], before.Object["status"]})
	// The label reaches the cache through the watch.
	for s.object.SetLabels(nil); s.object.GetLabels()["seen"] == ""; {
		time.Sleep(20 * time.Millisecond)
		must("wait for the watch", on.ctx.Err())
		must("get from the informer", on.informers.Get(on.ctx, client.ObjectKeyFromObject(stored), s.object))
	}
}

func must(step string, err error) {
	if err != nil {
		log.Fatalf("%s: %v", step, err)
	}
}

func same(what string, got, want any) {
	gotJSON, err := json.Marshal(got)
	must(what, err)
	wantJSON, err := json.Marshal(want)
	must(what, err)
	if string(gotJSON) != string(wantJSON) {
		log.Fatalf("%s: got %s, want %s", what, gotJSON, wantJSON)
	}
}

// Package driver is the body of the programs that tests build around generated packages.
// It takes each value through every codec that users would, and reports what comes out.
package driver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	serializer "k8s.io/apimachinery/pkg/runtime/serializer/json"
	kubejson "k8s.io/apimachinery/pkg/util/json"
)

// A Request asks for the round trip of one value.
type Request struct {
	// Package is the package's folder, and Type the name of a document's schema. A kind needs none.
	Package, Type string
	Value         json.RawMessage
}

// A Reply holds the JSON that each codec made of the value, or says what went wrong.
type Reply struct {
	Encoded map[string]json.RawMessage
	// Undecoded is what the object's field of that name says, if it is set.
	Undecoded string
	Error     string
}

// A Package is what the program imports from one generated package.
type Package struct {
	AddToScheme func(*runtime.Scheme) error
	// Types holds a pointer to a value of each type.
	Types map[string]any
	// Configurations holds a pointer to the apply configuration of each kind, if the package has them.
	Configurations map[string]any
	scheme         *runtime.Scheme
}

// Main answers each Request on standard input with a Reply, for the package that its argument names.
func Main(packages map[string]*Package) {
	p := packages[os.Args[1]]
	if p.scheme = runtime.NewScheme(); p.AddToScheme != nil {
		if err := p.AddToScheme(p.scheme); err != nil {
			log.Fatal(err)
		}
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var request Request
		if err := in.Decode(&request); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		reply := Reply{Encoded: map[string]json.RawMessage{}}
		if err := p.answer(request, &reply); err != nil {
			reply.Error = err.Error()
		}
		if err := out.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}

func (p *Package) answer(request Request, reply *Reply) (err error) {
	example, encoded := p.Types[request.Type], reply.Encoded
	if request.Type == "" {
		if example, err = p.kubernetesCodecs(request.Value, encoded); err != nil {
			return err
		}
		// The kind's own report is its last field, whatever name the schema has left it.
		object := reflect.ValueOf(example).Elem()
		if undecoded := object.Field(object.NumField() - 1); !undecoded.IsNil() {
			reply.Undecoded = undecoded.Interface().(error).Error()
		}
	}
	value := reflect.New(reflect.TypeOf(example).Elem())
	if string(request.Value) == "null" {
		value = reflect.New(value.Type()) // a named type that takes null is held by a pointer
	}
	if err := json.Unmarshal(request.Value, value.Interface()); err != nil {
		return err
	}
	encoded["encoding/json"], err = encodeCopy(value)
	return err
}

func (p *Package) kubernetesCodecs(data []byte, encoded map[string]json.RawMessage) (runtime.Object, error) {
	codec := serializer.NewSerializerWithOptions(serializer.DefaultMetaFactory, p.scheme, p.scheme, serializer.SerializerOptions{Strict: true})
	object, kind, err := codec.Decode(data, nil, nil)
	if err != nil {
		return nil, err
	}
	if _, ok := object.(metav1.Object); !ok {
		return nil, fmt.Errorf("%T is not a client.Object", object)
	}
	if encoded["serializer"], err = runtime.Encode(codec, object.DeepCopyObject()); err != nil {
		return nil, err
	}

	if example := p.Configurations[kind.Kind]; example != nil {
		configuration := reflect.New(reflect.TypeOf(example).Elem()).Interface().(runtime.ApplyConfiguration)
		if err := json.Unmarshal(data, configuration); err != nil {
			return nil, fmt.Errorf("apply configuration: %w", err)
		}
		if encoded["apply configuration"], err = json.Marshal(configuration); err != nil {
			return nil, err
		}
	}

	var content map[string]any
	converted, err := p.scheme.New(*kind)
	if err := errors.Join(err, kubejson.Unmarshal(data, &content)); err != nil {
		return nil, err
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content, converted); err != nil {
		return nil, fmt.Errorf("from unstructured: %w", err)
	}
	if content, err = runtime.DefaultUnstructuredConverter.ToUnstructured(converted); err != nil {
		return nil, fmt.Errorf("to unstructured: %w", err)
	}
	encoded["unstructured"], err = json.Marshal(content)
	return object, err
}

// encodeCopy gives the JSON of a deep copy, once it has seen that changing all of the copy leaves the original alone.
func encodeCopy(original reflect.Value) ([]byte, error) {
	copyInto := original.MethodByName("DeepCopyInto")
	if !copyInto.IsValid() {
		return json.Marshal(original.Interface())
	}
	copied := reflect.New(original.Type().Elem())
	copyInto.Call([]reflect.Value{copied})
	before, err := json.Marshal(copied.Interface())
	if err != nil {
		return nil, err
	}
	scramble(copied)
	after, err := json.Marshal(original.Interface())
	if err == nil && !bytes.Equal(before, after) {
		err = errors.New("changing the deep copy changed the original")
	}
	return before, err
}

// scramble changes, in place, everything that can be reached from a value.
func scramble(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		scramble(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Type().Field(i).IsExported() {
				scramble(value.Field(i))
			}
		}
	case reflect.Slice:
		for _, item := range value.Seq2() {
			scramble(item)
		}
	case reflect.Map:
		for _, member := range value.Seq2() {
			scramble(member)
		}
		value.Clear()
	}
	switch {
	case !value.CanSet():
	case value.IsZero() && value.Kind() == reflect.String:
		value.SetString("changed")
	case value.IsZero() && value.Kind() == reflect.Bool:
		value.SetBool(true)
	case value.IsZero() && value.CanInt():
		value.SetInt(1)
	default:
		value.SetZero()
	}
}

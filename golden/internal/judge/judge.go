// Package judge labels custom resources with the verdict of the Kubernetes API server's own code.
package judge

import (
	"fmt"
	"maps"
	"math/rand"
	"slices"
)

// A Case is one object and what the API server makes of it.
type Case struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Origin     string `json:"origin"`
	Change     string `json:"change,omitempty"`
	Object     any    `json:"object"`
	Verdict
}

type original struct {
	origin string
	object map[string]any
}

// Cases labels each example, a few objects made from each served schema, and up to limit one-change variants of them
// for each kind and version.
func Cases(servers map[string]*Server, examples string, limit int, seed int64) ([]Case, error) {
	return eachServer(servers, examples, limit, seed, cases)
}

// Requests gives whole creates and updates of the same objects, each with all its errors.
func Requests(servers map[string]*Server, examples string, limit int, seed int64) ([]Request, error) {
	return eachServer(servers, examples, limit, seed, requests)
}

// Definitions gives the create of each CRD under root, and of up to limit copies of it with one change.
func Definitions(root string, limit int, seed int64) ([]Request, error) {
	var all []Request
	random := rand.New(rand.NewSource(seed))
	err := EachDocument(root, func(file string, object map[string]any) error {
		all = append(all, definitions(file, object, limit, random)...)
		return nil
	})
	return all, err
}

func eachServer[T any](servers map[string]*Server, examples string, limit int, seed int64, label func(*Server, []original, int, *rand.Rand) []T) ([]T, error) {
	originals := map[string][]original{}
	if examples != "" {
		err := EachDocument(examples, func(file string, object map[string]any) error {
			key := fmt.Sprint(object["apiVersion"], " ", object["kind"])
			originals[key] = append(originals[key], original{file, object})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	var all []T
	for _, key := range slices.Sorted(maps.Keys(servers)) {
		all = append(all, label(servers[key], originals[key], limit, rand.New(rand.NewSource(seed)))...)
	}
	return all, nil
}

func cases(s *Server, originals []original, limit int, random *rand.Rand) []Case {
	m := mutator{Rand: random}
	for depth := range 5 {
		originals = append(originals, original{"made from the schema", m.resource(s, depth)})
	}
	var all []Case
	var valid []original
	add := func(origin, change string, object map[string]any) bool {
		verdict := s.Create(object)
		if verdict.Accept && listAsString(object, s.schema) {
			return false
		}
		all = append(all, Case{s.apiVersion, s.kind, origin, change, object, verdict})
		return verdict.AcceptStrict
	}
	for _, o := range originals {
		if add(o.origin, "", o.object) {
			valid = append(valid, o)
		}
	}
	for i := 0; i < limit && len(valid) > 0; i++ {
		o := valid[random.Intn(len(valid))]
		object, change := m.mutate(o.object, s.schema)
		if change != "" && add(o.origin, change, object) {
			valid = append(valid, original{o.origin, object}) // later mutants reach deeper
		}
	}
	return all
}

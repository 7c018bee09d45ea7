package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/crdbind/crdbind/internal/kube/meta"
)

// An ObjectKind is a kind whose live objects are wanted.
type ObjectKind struct{ APIVersion, Kind string }

// ObjectFiles lists the files of a source of objects. A chart gives all that it renders. A cluster gives a file for
// each live object of the kinds: in the first of a kind's versions that it serves, or else in one that it prefers.
func ObjectFiles(ctx context.Context, name string, kinds []ObjectKind, options Options) ([]File, error) {
	spec, err := Parse(name)
	if err != nil {
		return nil, err
	}
	if options.everyObject = true; spec.kind != liveCluster || options.Revision != "" {
		files, _, err := spec.Open(ctx, Pin{}, options)
		return files, err
	}
	files, err := spec.liveObjects(ctx, kinds)
	if err != nil {
		return nil, spec.failure(err)
	}
	return files, nil
}

// IsCluster reports whether the source is a live cluster.
func (s Spec) IsCluster() bool { return s.kind == liveCluster }

func (s Spec) liveObjects(ctx context.Context, kinds []ObjectKind) ([]File, error) {
	namespace, inNamespace := strings.CutPrefix(s.path, namespacesPath)
	if s.path != "" && !inNamespace {
		return nil, errors.New("this names schemas; for objects, write cluster:CONTEXT or cluster:CONTEXT//namespaces/NAME")
	}
	resources, err := s.discover(ctx, kinds)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, r := range resources {
		if inNamespace && !r.Namespaced {
			continue
		}
		const pageSize = 500
		err := eachItem(ctx, s, r.collection(namespace), pageSize, func(object map[string]json.RawMessage) error {
			file, err := s.objectFile(r, object)
			files = append(files, file)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("cannot list %s: %w", r.qualifiedName(), err)
		}
	}
	return files, nil
}

// objectFile gives an object as `kubectl get -o json` prints it.
func (s Spec) objectFile(r apiResource, object map[string]json.RawMessage) (File, error) {
	var metadata map[string]any
	if err := json.Unmarshal(object["metadata"], &metadata); err != nil {
		return File{}, err
	}
	delete(metadata, "managedFields")
	// The items of a built-in kind's list do not say what they are.
	whole := map[string]any{"apiVersion": r.apiVersion, "kind": r.Kind, "metadata": metadata}
	for key, value := range object {
		if key != "metadata" {
			whole[key] = value
		}
	}
	text, err := json.MarshalIndent(whole, "", " ")
	namespace, _ := metadata["namespace"].(string)
	name, _ := metadata["name"].(string)
	file := memoryFile(s.label()+"//"+path.Join(r.qualifiedName(), namespace, name), text)
	file.Named = true
	return file, err
}

// An apiResource is how a cluster serves one version of a kind.
type apiResource struct {
	Name, Kind string
	Namespaced bool
	Verbs      []string
	apiVersion string
}

func (r apiResource) qualifiedName() string {
	return strings.TrimSuffix(r.Name+"."+meta.Group(r.apiVersion), ".")
}

func (r apiResource) collection(namespace string) string {
	if namespace == "" {
		return apiPath(r.apiVersion) + "/" + r.Name
	}
	return apiPath(r.apiVersion) + "/" + namespacesPath + namespace + "/" + r.Name
}

func apiPath(apiVersion string) string {
	if strings.Contains(apiVersion, "/") {
		return "/apis/" + apiVersion
	}
	return "/api/" + apiVersion
}

// discover gives one resource for each of the kinds that the cluster has, whatever its versions.
func (s Spec) discover(ctx context.Context, kinds []ObjectKind) ([]apiResource, error) {
	served, err := s.servedVersions(ctx)
	if err != nil {
		return nil, err
	}
	candidates := slices.Clone(kinds)
	for _, k := range kinds {
		for _, apiVersion := range served[meta.Group(k.APIVersion)] {
			candidates = append(candidates, ObjectKind{apiVersion, k.Kind})
		}
	}
	var found []apiResource
	listed, settled := map[string][]apiResource{}, map[[2]string]bool{}
	for _, k := range candidates {
		groupKind := [2]string{meta.Group(k.APIVersion), k.Kind}
		if settled[groupKind] || !slices.Contains(served[meta.Group(k.APIVersion)], k.APIVersion) {
			continue
		}
		if _, asked := listed[k.APIVersion]; !asked {
			var list struct{ Resources []apiResource }
			if err := s.askCluster(ctx, apiPath(k.APIVersion), &list); err != nil {
				return nil, err
			}
			listed[k.APIVersion] = list.Resources
		}
		for _, r := range listed[k.APIVersion] {
			if r.Kind == k.Kind && slices.Contains(r.Verbs, "list") && !settled[groupKind] {
				r.apiVersion = k.APIVersion
				found, settled[groupKind] = append(found, r), true
			}
		}
	}
	return found, nil
}

// servedVersions gives the apiVersions of each group, in the cluster's order of preference.
func (s Spec) servedVersions(ctx context.Context) (map[string][]string, error) {
	var list struct {
		Groups []struct {
			Name     string
			Versions []struct{ GroupVersion string }
		}
	}
	err := s.askCluster(ctx, "/apis", &list)
	served := map[string][]string{"": {"v1"}}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			served[group.Name] = append(served[group.Name], version.GroupVersion)
		}
	}
	return served, err
}

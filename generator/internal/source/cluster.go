package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crdbind/crdbind/internal/program"
	"github.com/crdbind/crdbind/internal/words"
)

const openAPIPath, namespacesPath = "openapi/v3", "namespaces/"

var clusterPathForm = regexp.MustCompile(`^(?:|crds(?:/[a-z0-9.-]+)?|openapi/v3(?:/[a-z0-9.-]+){0,2}|namespaces/[a-z0-9-]+)$`)

// parseCluster takes no version, as the names of contexts often hold "@".
func (s *Spec) parseCluster(text string) error {
	s.kind = liveCluster
	s.location, s.path, _ = strings.Cut(text, "//")
	if s.path = strings.TrimSuffix(s.path, "/"); !clusterPathForm.MatchString(s.path) || len(s.chartOptions) > 0 {
		return errors.New("write cluster:CONTEXT, and after it nothing, //crds/GROUP, //openapi/v3[/GROUP[/VERSION]] or, for objects, //namespaces/NAME; an empty CONTEXT is the current one")
	}
	return nil
}

func (s Spec) clusterFile(blob []byte) File {
	name := "crds.json"
	if within(s.path, openAPIPath) {
		name = "kubernetes.json"
	}
	file := memoryFile(s.label()+"//"+name, blob)
	file.Named = true
	return file
}

// askCluster decodes the server's answer to a GET. Raw requests spare kubectl its discovery.
func (s Spec) askCluster(ctx context.Context, path string, answer any) error {
	// With --request-timeout, kubectl would not use the config of the pod that it runs in.
	args := []string{"get", "--raw=" + path}
	if s.location != "" {
		args = append(args, "--context="+s.location)
	}
	out, err := run(ctx, program.Command{Name: "kubectl", Args: args})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(out, answer); err != nil {
		return fmt.Errorf("cannot read the cluster's %s: %w", path, err)
	}
	return nil
}

// eachItem reads a list in pages, so that no one reply is too large for the server or for the limit on a download.
func eachItem[Item any](ctx context.Context, s Spec, collection string, pageSize int, visit func(Item) error) error {
	for query := (url.Values{"limit": {strconv.Itoa(pageSize)}}); ; {
		var page struct {
			Metadata struct{ Continue string }
			Items    []Item
		}
		if err := s.askCluster(ctx, collection+"?"+query.Encode(), &page); err != nil {
			return err
		}
		for _, item := range page.Items {
			if err := visit(item); err != nil {
				return err
			}
		}
		if page.Metadata.Continue == "" {
			return nil
		}
		query.Set("continue", page.Metadata.Continue)
	}
}

func (s Spec) fetchCluster(ctx context.Context) ([]byte, Pin, error) {
	if strings.HasPrefix(s.path, namespacesPath) {
		return nil, Pin{}, errors.New("a namespace holds objects, not schemas; leave out //namespaces")
	}
	var server struct{ GitVersion string }
	if err := s.askCluster(ctx, "/version", &server); err != nil {
		return nil, Pin{}, err
	}
	read := s.clusterCRDs
	if within(s.path, openAPIPath) {
		read = s.clusterOpenAPI
	}
	document, err := read(ctx)
	if err != nil {
		return nil, Pin{}, err
	}
	// Locks hold the digest of these bytes, so their form must not change.
	blob, err := json.MarshalIndent(document, "", " ")
	return blob, Pin{server.GitVersion, sha256Digest(blob)}, err
}

// A clusterCRD leaves out what differs between clusters with the same CRD: status, server metadata and annotations.
type clusterCRD struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec map[string]json.RawMessage `json:"spec"`
}

func (s Spec) clusterCRDs(ctx context.Context) (any, error) {
	// A CRD may have a megabyte or two.
	const pageSize = 50
	_, group, _ := strings.Cut(s.path, "/")
	var crds []clusterCRD
	err := eachItem(ctx, s, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", pageSize, func(crd clusterCRD) error {
		if _, own, _ := strings.Cut(crd.Metadata.Name, "."); group != "" && own != group {
			return nil
		}
		crd.APIVersion, crd.Kind = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
		crds = append(crds, crd)
		return crd.dropCABundle()
	})
	if err != nil {
		return nil, err
	}
	if crds == nil {
		return nil, errors.New("the cluster has no such CRD; for built-in kinds, add //openapi/v3 to the context")
	}
	slices.SortFunc(crds, func(a, b clusterCRD) int { return strings.Compare(a.Metadata.Name, b.Metadata.Name) })
	return map[string]any{"apiVersion": "v1", "kind": "List", "items": crds}, nil
}

// dropCABundle removes the certificate of a conversion webhook, which is renewed while the CRD stays the same.
func (crd clusterCRD) dropCABundle() error {
	if crd.Spec["conversion"] == nil {
		return nil
	}
	var conversion map[string]any
	err := json.Unmarshal(crd.Spec["conversion"], &conversion)
	if err == nil {
		webhook, _ := conversion["webhook"].(map[string]any)
		clientConfig, _ := webhook["clientConfig"].(map[string]any)
		delete(clientConfig, "caBundle")
		crd.Spec["conversion"], err = json.Marshal(conversion)
	}
	return err
}

type clusterDocument struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"info"`
	// Paths tell a kind's plural, scope and subresources.
	Paths      map[string]json.RawMessage            `json:"paths"`
	Components map[string]map[string]json.RawMessage `json:"components"`
}

// clusterOpenAPI merges the server's documents, one for each group and version, so that their common types come once.
func (s Spec) clusterOpenAPI(ctx context.Context) (any, error) {
	paths, err := s.openAPIPaths(ctx)
	if err != nil {
		return nil, err
	}
	documents := make([]clusterDocument, len(paths))
	requests, ctx := errgroup.WithContext(ctx)
	requests.SetLimit(4)
	for i, path := range paths {
		requests.Go(func() error { return s.askCluster(ctx, "/"+openAPIPath+"/"+path, &documents[i]) })
	}
	if err := requests.Wait(); err != nil {
		return nil, err
	}
	merged := clusterDocument{OpenAPI: "3.0.0", Paths: map[string]json.RawMessage{}, Components: map[string]map[string]json.RawMessage{}}
	merged.Info.Title, merged.Info.Version = "Kubernetes", "unversioned"
	for _, document := range documents {
		// A CRD says more than its document does, so such a group is read this way only when it is named.
		if s.path == openAPIPath && document.Info.Title == "Kubernetes CRD Swagger" {
			continue
		}
		maps.Copy(merged.Paths, document.Paths)
		for section, members := range document.Components {
			maps.Copy(members, merged.Components[section])
			merged.Components[section] = members
		}
	}
	return merged, nil
}

var groupVersionPath = regexp.MustCompile(`^(?:api|apis/([a-z0-9.-]+))/([a-z0-9-]+)$`)

func (s Spec) openAPIPaths(ctx context.Context) ([]string, error) {
	var index struct{ Paths map[string]json.RawMessage }
	if err := s.askCluster(ctx, "/"+openAPIPath, &index); err != nil {
		return nil, err
	}
	wanted := strings.Trim(strings.TrimPrefix(s.path, openAPIPath), "/")
	var paths, served []string
	for _, path := range slices.Sorted(maps.Keys(index.Paths)) {
		match := groupVersionPath.FindStringSubmatch(path)
		if match == nil {
			continue
		}
		groupVersion := cmp.Or(match[1], "core") + "/" + match[2]
		if served = append(served, groupVersion); within(groupVersion, wanted) {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("the cluster does not serve %q; %s", wanted, words.Suggest(wanted, served))
	}
	return paths, nil
}

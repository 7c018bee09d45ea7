package cluster

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

// A Client sends objects under strict validation, at a small part of the cost of a run of kubectl.
type Client struct {
	http          *http.Client
	server, token string
	// resources holds what each apiVersion was found to serve.
	resources map[string][]metav1.APIResource
}

// An Answer is what the server says to a request.
type Answer struct {
	Accept bool
	// Code is the HTTP status, and Message and Errors explain a refusal.
	Code    int
	Message string
	Errors  []harness.Cause
	// Object is the JSON of what the server took.
	Object json.RawMessage
}

// Client gives an administrator's client, for one goroutine.
func (c *Cluster) Client(t testing.TB) *Client {
	t.Helper()
	var config struct {
		Clusters []struct{ Cluster map[string]string }
		Users    []struct{ User map[string]string }
	}
	harness.Must(t, yaml.Unmarshal([]byte(harness.ReadFile(t, c.Kubeconfig)), &config))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(harness.ReadFile(t, config.Clusters[0].Cluster["certificate-authority"])))
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	t.Cleanup(transport.CloseIdleConnections)
	return &Client{&http.Client{Transport: transport, Timeout: patience},
		config.Clusters[0].Cluster["server"], config.Users[0].User["token"], map[string][]metav1.APIResource{}}
}

// Minor gives the minor number of the server's release.
func (c *Client) Minor(t testing.TB) int {
	t.Helper()
	var version struct{ Minor string }
	harness.Must(t, json.Unmarshal(c.send(t, http.MethodGet, "/version", nil).Object, &version))
	minor, err := strconv.Atoi(strings.TrimSuffix(version.Minor, "+"))
	harness.Must(t, err)
	return minor
}

// Creates reports whether the server takes new objects of a kind.
func (c *Client) Creates(t testing.TB, apiVersion, kind string) bool {
	t.Helper()
	return slices.Contains(c.resource(t, apiVersion, kind).Verbs, "create")
}

// Create stores a new object.
func (c *Client) Create(t testing.TB, object map[string]any) Answer {
	t.Helper()
	return c.send(t, http.MethodPost, c.collection(t, object)+"?fieldValidation=Strict", object)
}

// TryCreate is [Client.Create] as a dry run.
func (c *Client) TryCreate(t testing.TB, object map[string]any) Answer {
	t.Helper()
	return c.send(t, http.MethodPost, c.collection(t, object)+"?fieldValidation=Strict&dryRun=All", object)
}

// Update replaces a stored object, whatever its resourceVersion, which it writes into the object's metadata.
func (c *Client) Update(t testing.TB, object map[string]any) Answer {
	t.Helper()
	return c.replace(t, object, "?fieldValidation=Strict")
}

// TryUpdate is [Client.Update] as a dry run.
func (c *Client) TryUpdate(t testing.TB, object map[string]any) Answer {
	t.Helper()
	return c.replace(t, object, "?fieldValidation=Strict&dryRun=All")
}

func (c *Client) replace(t testing.TB, object map[string]any, query string) Answer {
	metadata := object["metadata"].(map[string]any)
	path := c.collection(t, object) + "/" + metadata["name"].(string)
	for {
		current := c.send(t, http.MethodGet, path, nil)
		if !current.Accept {
			return current
		}
		var stored metav1.PartialObjectMetadata
		harness.Must(t, json.Unmarshal(current.Object, &stored))
		metadata["resourceVersion"] = stored.ResourceVersion
		// The server's own controllers may have written in between.
		if answer := c.send(t, http.MethodPut, path+query, object); !strings.Contains(answer.Message, "the object has been modified") {
			return answer
		}
	}
}

func groupPath(apiVersion string) string {
	if strings.Contains(apiVersion, "/") {
		return "/apis/" + apiVersion
	}
	return "/api/" + apiVersion
}

func (c *Client) resource(t testing.TB, apiVersion, kind string) metav1.APIResource {
	matches := func(r metav1.APIResource) bool { return r.Kind == kind && !strings.Contains(r.Name, "/") }
	if !slices.ContainsFunc(c.resources[apiVersion], matches) {
		var list metav1.APIResourceList
		if answer := c.send(t, http.MethodGet, groupPath(apiVersion), nil); answer.Accept {
			harness.Must(t, json.Unmarshal(answer.Object, &list))
		}
		c.resources[apiVersion] = list.APIResources
	}
	if i := slices.IndexFunc(c.resources[apiVersion], matches); i >= 0 {
		return c.resources[apiVersion][i]
	}
	return metav1.APIResource{Name: "unserved"}
}

func (c *Client) collection(t testing.TB, object map[string]any) string {
	apiVersion := object["apiVersion"].(string)
	resource := c.resource(t, apiVersion, object["kind"].(string))
	if !resource.Namespaced {
		return groupPath(apiVersion) + "/" + resource.Name
	}
	metadata, _ := object["metadata"].(map[string]any)
	namespace, _ := metadata["namespace"].(string)
	return groupPath(apiVersion) + "/namespaces/" + cmp.Or(namespace, "default") + "/" + resource.Name
}

func (c *Client) send(t testing.TB, method, path string, object map[string]any) Answer {
	t.Helper()
	var body bytes.Buffer
	if object != nil {
		harness.Must(t, json.NewEncoder(&body).Encode(object))
	}
	request, err := http.NewRequestWithContext(t.Context(), method, c.server+path, &body)
	harness.Must(t, err)
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	harness.Must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	harness.Must(t, err)
	if response.StatusCode < http.StatusMultipleChoices {
		return Answer{Accept: true, Code: response.StatusCode, Object: data}
	}
	answer := Answer{Code: response.StatusCode, Message: string(data)}
	var status metav1.Status
	if json.Unmarshal(data, &status) == nil {
		answer.Message = status.Message
		for _, cause := range cmp.Or(status.Details, &metav1.StatusDetails{}).Causes {
			answer.Errors = append(answer.Errors, harness.Cause{Path: cause.Field, Type: string(cause.Type), Message: cause.Message})
		}
	}
	return answer
}

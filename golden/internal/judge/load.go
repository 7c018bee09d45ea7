package judge

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// LoadServers returns a server for each served version, keyed by "group/version Kind".
func LoadServers(root string) (map[string]*Server, error) {
	servers := map[string]*Server{}
	err := EachDocument(root, func(file string, object map[string]any) error {
		if object["apiVersion"] != "apiextensions.k8s.io/v1" || object["kind"] != "CustomResourceDefinition" {
			return nil
		}
		data, err := json.Marshal(object)
		if err != nil {
			return err
		}
		var crd v1.CustomResourceDefinition
		if err := json.Unmarshal(data, &crd); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		for _, version := range crd.Spec.Versions {
			if !version.Served || version.Schema == nil {
				continue
			}
			s, err := NewServer(&crd, version)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			servers[s.apiVersion+" "+s.kind] = s
		}
		return nil
	})
	return servers, err
}

// EachDocument reads the YAML and JSON files under root as kubectl does.
func EachDocument(root string, visit func(file string, object map[string]any) error) error {
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path)) {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
		for {
			document, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				log.Printf("skipping the rest of %s: %v", path, err)
				return nil
			}
			var object map[string]any
			if err := utilyaml.Unmarshal(document, &object); err != nil {
				log.Printf("skipping a document of %s: %v", path, err)
				continue
			}
			if err := visit(filepath.Base(path), object); err != nil {
				return err
			}
		}
	})
}

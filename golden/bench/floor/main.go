// Command floor does the least that any generator must, and prints the CPU and wall seconds that this took.
//
//	floor yaml PATH...      converts each YAML document under the paths to JSON
//	floor swagger FILE      loads a Swagger 2 document with kin-openapi, references resolved
package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"time"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"sigs.k8s.io/yaml"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: floor yaml|swagger PATH...")
	}
	documents, err := read(os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	parse := loadSwagger
	if os.Args[1] == "yaml" {
		parse = convertYAML
	}
	startCPU, start := cpuTime(), time.Now()
	for _, document := range documents {
		if err := parse([]byte(document)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println((cpuTime() - startCPU).Seconds(), time.Since(start).Seconds())
}

func convertYAML(document []byte) error {
	_, err := yaml.YAMLToJSON(document)
	return err
}

func loadSwagger(document []byte) error {
	var swagger openapi2.T
	if err := json.Unmarshal(document, &swagger); err != nil {
		return err
	}
	_, err := openapi2conv.ToV3(&swagger)
	return err
}

func read(paths []string) ([]string, error) {
	marker := regexp.MustCompile(`(?m)^---.*\n`)
	var documents []string
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := os.ReadFile(path)
			documents = append(documents, marker.Split(string(data), -1)...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return documents, nil
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

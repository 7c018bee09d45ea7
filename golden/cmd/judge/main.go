// Command judge prints the API server's verdict on examples and their mutants, one case a line.
//
//	judge [-n MUTANTS] [-seed N] -crds PATH [-examples PATH]
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/crdbind/crdbind/golden/internal/judge"
)

func main() {
	crds := flag.String("crds", "", "file or folder of CRDs")
	examples := flag.String("examples", "", "file or folder of custom resources")
	limit := flag.Int("n", 100, "mutants for each kind and version")
	seed := flag.Int64("seed", 1, "random seed")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*crds, *examples, *limit, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(crds, examples string, limit int, seed int64) error {
	servers, err := judge.LoadServers(crds)
	if err != nil {
		return err
	}
	cases, err := judge.Cases(servers, examples, limit, seed)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	for _, c := range cases {
		if err := json.NewEncoder(out).Encode(c); err != nil {
			return err
		}
	}
	return out.Flush()
}

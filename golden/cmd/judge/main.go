// Command judge prints the API server's verdict on examples and their mutants, one case a line.
//
//	judge [-requests | -definitions] [-n MUTANTS] [-seed N] -crds PATH [-examples PATH]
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
	requests := flag.Bool("requests", false, "print whole creates and updates, with all their errors")
	definitions := flag.Bool("definitions", false, "print creates of the CRDs themselves, with all their errors")
	flag.Parse()
	log.SetFlags(0)
	if *definitions {
		write(judge.Definitions(*crds, *limit, *seed))
		return
	}
	servers, err := judge.LoadServers(*crds)
	exitOn(err)
	if *requests {
		write(judge.Requests(servers, *examples, *limit, *seed))
	} else {
		write(judge.Cases(servers, *examples, *limit, *seed))
	}
}

func write[T any](lines []T, err error) {
	exitOn(err)
	out := bufio.NewWriter(os.Stdout)
	for _, line := range lines {
		exitOn(json.NewEncoder(out).Encode(line))
	}
	exitOn(out.Flush())
}

func exitOn(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

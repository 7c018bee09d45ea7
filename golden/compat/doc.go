// Package compat holds crdbind to what earlier releases promised. Each folder of testdata was written by the release
// that it is named after, and is never edited. To add one, from a checkout of the release:
//
//	go test -C golden ./compat -record /path/to/COMMIT
package compat

// Package bench measures crdbind beside the floor and its peers, and prints one table of ratios. Run it with
// make bench; docs/figures.md gives the method.
package bench

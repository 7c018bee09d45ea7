// Package release tries each way to install crdbind, and the commands and samples in its docs.
package release

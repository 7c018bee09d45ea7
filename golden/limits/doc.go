// Package limits tries the command on inputs at and past its limits, and on a disk and a user that fail it.
package limits

//go:build !js

package engine

import "runtime"

func yield() { runtime.Gosched() }

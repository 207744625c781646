package clbackend

import (
	"context"
	"errors"

	"github.com/pixcl/pixcl/internal/cl"
	"github.com/pixcl/pixcl/internal/op"
)

// Until the kernels exist, every job fails.

type noEngine struct{}

var errNoKernels = errors.New("this build has no OpenCL kernels")

func newEngine(*cl.Device, *cl.Context, *programs) executor { return noEngine{} }
func closeEngine(executor)                                  {}

func (noEngine) Name() string                      { return "" }
func (noEngine) Run(context.Context, op.Job) error { return errNoKernels }
func (noEngine) Explain(*op.Plan) []string         { return nil }
func (noEngine) SelfTest(context.Context) error    { return errNoKernels }

package clbackend

import (
	"context"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// Lender is for pipeline alone, and may change.
func (d *Device) Lender() op.Lender { return lender{d} }

type lender struct{ of *Device }

func (l lender) Lend(ctx context.Context, size int) (memory []byte, giveBack func()) {
	if l.of.device.UnifiedMemory {
		return nil, nil
	}
	_ = l.of.use(ctx, func(s *session) error { // a device that fails has nothing to lend, and its next job says why
		memory, giveBack = s.engine.Lend(ctx, size)
		return nil
	})
	return memory, giveBack
}

func (l lender) Lent(memory []byte) bool {
	s := l.of.session.Load()
	return s != nil && s.engine.Lent(memory)
}

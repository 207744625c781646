package auto

import (
	"context"
	"image"
	"testing"
	"time"

	"github.com/pixcl/pixcl/internal/engine/op"
)

// card is a GPU that wins at light plans only if their source is there already.
type card struct{ *fake }

func (c card) Open(context.Context) (Accelerator, error) { return c, nil }

func (c card) Lender() op.Lender                        { return c }
func (card) Lend(context.Context, int) ([]byte, func()) { return nil, nil }
func (card) Lent([]byte) bool                           { return false }

func (c card) Run(ctx context.Context, job op.Job) error {
	if job.Resident == nil {
		return c.fake.Run(ctx, job)
	}
	if job.Resident.Copies() == 0 {
		job.Resident.Keep(c, func() {})
		c.clock.Add(int64(time.Second))
	}
	c.clock.Add(int64(time.Millisecond))
	job.Report.Device = c.name
	return nil
}

func TestJobsWithAResidentSourceAreMeasuredApart(t *testing.T) {
	m := newMachine(t)
	d := New(m.cpu, card{m.gpu}, nil)
	defer func() { _ = d.Close() }()
	<-d.WarmUp()
	kept := new(op.Resident)
	for _, c := range []struct {
		resident *op.Resident
		want     string
	}{{nil, "cpu"}, {kept, "gpu"}, {nil, "cpu"}} {
		j := light(24)
		j.Src, j.Resident = new(image.NRGBA), c.resident
		for range 10 {
			if err := d.Run(t.Context(), j); err != nil {
				t.Fatal(err)
			}
		}
		if j.Report.Device != c.want {
			t.Errorf("resident %t: it settled on the %s", c.resident != nil, j.Report.Device)
		}
	}
}

package auto

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/pixcl/pixcl/internal/driver/cache"
	"github.com/pixcl/pixcl/internal/engine/op"
)

// Ledger is the remembered measurements of one machine with one set of drivers.
type Ledger struct {
	key    string
	absent error // why there is no driver, if that is plain without loading one

	mu      sync.Mutex
	record  record
	changed bool
	saved   time.Time
}

type record struct {
	Best *Profile `json:"best,omitempty"`
	// Failure is why the last search found no usable device.
	Failure string `json:"failure,omitempty"`
	// FailureEnds is when Failure is forgotten and Best counts again, if ever.
	FailureEnds time.Time `json:"failure_ends,omitzero"`
	// Cases holds each device's measurements, the most recently used last.
	Cases map[string][]measured `json:"cases"`
}

// Profile describes the device that a Driver opens.
type Profile struct {
	Name  string `json:"name"`
	IsCPU bool   `json:"is_cpu"`
	// Startup is the seconds until it can work, once its programs are cached.
	Startup float64 `json:"startup"`
}

type measured struct {
	workload
	// Seconds holds the latest times. The least one counts, since noise only adds.
	Seconds []float64 `json:"seconds"`
}

const (
	maxCases   = 96
	maxSamples = 5
	saveEvery  = 30 * time.Second // an app may be killed rather than closed
)

var ledgers = struct {
	sync.Mutex
	byPlace map[string]*Ledger
}{byPlace: map[string]*Ledger{}}

// LedgerFor returns the ledger for the drivers that are installed now. All of a
// process shares it.
func LedgerFor(driver Driver) *Ledger {
	stamp, absent := driver.Installed()
	key := cache.Key("timings 1", stamp, runtime.GOARCH, strconv.Itoa(runtime.GOMAXPROCS(0)))
	place := cache.Dir() + key
	if absent != nil {
		place += absent.Error()
	}
	ledgers.Lock()
	defer ledgers.Unlock()
	if ledgers.byPlace[place] == nil {
		l := &Ledger{key: key, absent: absent, saved: time.Now()}
		if !cache.Timings.ReadJSON(key, &l.record) || l.record.Cases == nil {
			l.record = record{Cases: map[string][]measured{}}
		}
		ledgers.byPlace[place] = l
	}
	return ledgers.byPlace[place]
}

// Forget drops every measurement, in memory and on disk.
func Forget() error {
	ledgers.Lock()
	defer ledgers.Unlock()
	for _, l := range ledgers.byPlace {
		l.update(func(r *record) { *r = record{Cases: map[string][]measured{}} })
	}
	return cache.Timings.Clear()
}

func (l *Ledger) update(change func(*record)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.record)
	l.changed = true
}

// Save writes the ledger to the cache. Of two processes the later one wins,
// which costs the other's measurements and nothing else.
func (l *Ledger) Save() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.changed && l.absent == nil {
		cache.Timings.WriteJSON(l.key, l.record)
	}
	l.changed, l.saved = false, time.Now()
}

// NoteBest records the device that the driver opens, and its start-up so far.
func (l *Ledger) NoteBest(device Accelerator) {
	starting, _ := device.SetupTime()
	l.update(func(r *record) {
		startup := starting.Seconds()
		if r.Best != nil && r.Best.Name == device.Name() {
			startup = (startup + r.Best.Startup) / 2
		}
		r.Best, r.Failure, r.FailureEnds = &Profile{device.Name(), device.IsCPU(), startup}, "", time.Time{}
	})
}

// Passing is an error that holds only until a time, unless that is zero.
type Passing interface {
	error
	Until() time.Time
}

// NoteFailure records that the driver has no device to open.
func (l *Ledger) NoteFailure(err error) {
	l.update(func(r *record) {
		r.Failure, r.FailureEnds = err.Error(), time.Time{}
		if passing, ok := errors.AsType[Passing](err); ok {
			r.FailureEnds = passing.Until()
		}
	})
}

func (l *Ledger) best() (profile *Profile, failure string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := &l.record; r.Failure != "" && (r.FailureEnds.IsZero() || now().Before(r.FailureEnds)) {
		return nil, r.Failure
	}
	return l.record.Best, ""
}

// now is the clock that times jobs.
var now = time.Now

// Run runs the job on the device and records how long it took.
func (l *Ledger) Run(ctx context.Context, device op.Device, job op.Job) error {
	setup, kept, began := setupTime(device), job.Resident.Copies() > 0, now()
	err := device.Run(ctx, job)
	took := now().Sub(began)
	prepared := setupTime(device) != setup || !kept && job.Resident.Copies() > 0
	// A kernel that only a device can run may take any time, and says nothing of other jobs.
	if err == nil && !job.Phases && !prepared && job.Plan.NeedsDevice() == nil {
		w := weigh(job.Plan, job.Dst.Rect)
		w.Spared = w.sparedBy(device, job)
		l.note(device.Name(), w, took.Seconds())
	}
	return err
}

func setupTime(device op.Device) time.Duration {
	if accelerator, ok := device.(Accelerator); ok {
		starting, compiling := accelerator.SetupTime()
		return starting + compiling
	}
	return 0
}

func (l *Ledger) note(device string, w workload, seconds float64) {
	var due bool
	l.update(func(r *record) {
		cases, latest := r.Cases[device], measured{workload: w}
		if i, distance := nearest(cases, w); distance <= sameCase {
			latest = cases[i]
			seconds *= latest.Work / w.Work
			cases = slices.Delete(cases, i, i+1)
		}
		latest.Seconds = keepLast(append(latest.Seconds, seconds), maxSamples)
		r.Cases[device] = keepLast(append(cases, latest), maxCases)
		due = time.Since(l.saved) > saveEvery
	})
	if due {
		l.Save()
	}
}

func keepLast[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

const unrelated = 1e9

func nearest(cases []measured, w workload) (index int, distance float64) {
	distance = unrelated
	for i, c := range cases {
		if d := w.distance(c.workload); d < distance && len(c.Seconds) > 0 {
			index, distance = i, d
		}
	}
	return index, distance
}

// estimate is the expected time of a job on one device.
type estimate struct {
	seconds float64
	samples int  // of this very case
	guessed bool // from no measurement at all
}

// estimate scales the nearest measurement by what the model says of the two jobs.
func (l *Ledger) estimate(device string, m model, w workload) estimate {
	l.mu.Lock()
	defer l.mu.Unlock()
	cases := l.record.Cases[device]
	i, distance := nearest(cases, w)
	if distance == unrelated {
		return estimate{seconds: m.seconds(w), guessed: true}
	}
	e := estimate{seconds: slices.Min(cases[i].Seconds) * m.seconds(w) / m.seconds(cases[i].workload)}
	if distance <= sameCase {
		e.samples = len(cases[i].Seconds)
	}
	return e
}

package main

// #include "bridge.h"
import "C"

import (
	"context"

	"github.com/pixcl/pixcl/devices"
	"github.com/pixcl/pixcl/pipeline"
)

type token struct {
	ctx    context.Context
	cancel context.CancelFunc
}

//export pixcl_token_new
func pixcl_token_new(handle *C.pixcl_handle) C.pixcl_status {
	return create(handle, func() (any, error) {
		ctx, cancel := context.WithCancel(context.Background())
		return token{ctx, cancel}, nil
	})
}

//export pixcl_cancel
func pixcl_cancel(handle C.pixcl_handle) C.pixcl_status {
	return answer(func() error {
		t, err := lookUp[token](handle, "token")
		if err == nil {
			t.cancel()
		}
		return err
	})
}

// contextOf accepts nil, and fails if the token has been cancelled.
func contextOf(c *C.const_options) (context.Context, error) {
	if c == nil || c.token == 0 {
		return context.Background(), nil
	}
	t, err := lookUp[token](c.token, "token")
	if err != nil {
		return nil, err
	}
	return t.ctx, t.ctx.Err()
}

// withOptions does work as the caller's options say, which may be nil.
func withOptions(c *C.const_options, work func(context.Context, ...pipeline.Option) error) error {
	ctx, err := contextOf(c)
	if err != nil {
		return err
	}
	if c == nil {
		return work(ctx)
	}
	var report pipeline.Report
	options := []pipeline.Option{pipeline.Record(&report)}
	if c.device != 0 {
		device, held, err := use[*devices.Device](c.device, "device")
		if err != nil {
			return err
		}
		defer held.leave()
		options = append(options, pipeline.On(device))
	}
	if c.progress == nil {
		err = work(ctx, options...)
	} else {
		err = relayProgress(c, func(tell func(float64)) error { return work(ctx, append(options, pipeline.Progress(tell))...) })
	}
	if err == nil && c.report != nil {
		setText(c.report.device[:], report.Device)
		if c.report.fallback[0] = 0; report.Fallback != nil {
			setText(c.report.fallback[:], report.Fallback.Error())
		}
	}
	return err
}

// relayProgress does work elsewhere, and passes its progress on from the caller's thread.
// The work never waits for that, so the caller's function is free to use the same device.
func relayProgress(c *C.const_options, work func(tell func(float64)) error) error {
	latest, ended := make(chan float64, 1), make(chan error, 1)
	tell := func(done float64) {
		select {
		case <-latest:
		default:
		}
		if done < 1 {
			latest <- done // the calls come one at a time, so there is room
		}
	}
	go func() { ended <- withoutPanic(func() error { return work(tell) }) }()
	for {
		select {
		case done := <-latest:
			C.bridge_progress(c, C.double(done))
		case err := <-ended:
			if err == nil {
				C.bridge_progress(c, 1)
			}
			return err
		}
	}
}

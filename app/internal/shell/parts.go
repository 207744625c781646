package shell

import (
	"slices"

	"github.com/pixcl/pixcl/app/internal/host"
	"github.com/pixcl/pixcl/app/internal/screens/batch"
	"github.com/pixcl/pixcl/app/internal/screens/benchmark"
	"github.com/pixcl/pixcl/app/internal/screens/devices"
	"github.com/pixcl/pixcl/app/internal/tools/adjust"
	"github.com/pixcl/pixcl/app/internal/tools/crop"
	"github.com/pixcl/pixcl/app/internal/tools/local"
	"github.com/pixcl/pixcl/app/internal/tools/looks"
	"github.com/pixcl/pixcl/app/internal/tools/text"
	"github.com/pixcl/pixcl/pipeline"
)

const editID, batchID, galleryID = "edit", "batch", "filters"

// panels has the program's own first, since they are what it is for.
func (s *Shell) panels() []host.Panel {
	builtIn := []host.Panel{
		looks.Panel(s.looks(), s.Session.Store),
		adjust.Panel(),
		crop.Panel(),
		local.Panel(),
		text.Panel(),
	}
	own := s.program.Panels
	return slices.Concat(own, slices.DeleteFunc(builtIn, func(p host.Panel) bool {
		return s.hides(p.ID) || slices.ContainsFunc(own, func(o host.Panel) bool { return o.ID == p.ID })
	}))
}

func (s *Shell) screens() []host.Screen {
	builtIn := []host.Screen{
		batch.Screen(),
		benchmark.Screen(),
		devices.Screen(),
	}
	own := s.program.Screens
	return slices.Concat(own, slices.DeleteFunc(builtIn, func(screen host.Screen) bool {
		return s.hides(screen.ID) || slices.ContainsFunc(own, func(o host.Screen) bool { return o.ID == screen.ID })
	}))
}

func (s *Shell) canvasTools() []host.CanvasTool {
	return slices.Concat(s.program.CanvasTools, []host.CanvasTool{crop.CanvasTool()})
}

func (s *Shell) looks() []pipeline.Look {
	if s.program.Looks == nil {
		return pipeline.Looks()
	}
	return s.program.Looks
}

func (s *Shell) hides(id string) bool { return slices.Contains(s.program.Hide, id) }

package engine

import "github.com/pixcl/pixcl/internal/engine/op"

// These are the sources for RGBA8, built again for eight bytes a pixel. All else that
// works on Deep pixels is an expression.
var (
	deepMoveProgram = rare("move at depth", "#define DEEP 1\n"+read("move"))
	wideMeshProgram = rare("mesh at depth", "#define WIDE 1\n"+read("wide")+read("mesh"))
)

func rare(name, source string) *program {
	p := builtIn(name, source)
	p.rare = true
	return p
}

// mover returns the program that moves the pixels of the launch.
func (l *launch) mover() *program {
	if l.first().Format == op.Deep {
		return deepMoveProgram
	}
	return geometryProgram
}

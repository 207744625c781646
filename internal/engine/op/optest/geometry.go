package optest

import (
	"github.com/pixcl/pixcl/internal/engine/op"
)

// surrounded reads a picture with a colour all round it.
func surrounded(in *grid, background pixel) func(x, y int) pixel {
	return func(x, y int) pixel {
		if in.has(x, y) {
			return in.at(x, y)
		}
		return background
	}
}

func pad(o op.Pad, in *grid, x, y int) pixel {
	background := channels(func(c int) int64 { return pixelOf(o.Background)[c] * int64(in.format.White()) / 255 })
	return surrounded(in, background)(x-o.At.X, y-o.At.Y)
}

func warp(o op.Warp, in *grid, x, y int) pixel {
	qx := (int(o.Columns[x][0]) + int(o.Rows[y][0]) + 2) >> 2
	qy := (int(o.Columns[x][1]) + int(o.Rows[y][1]) + 2) >> 2
	read := surrounded(in, pixelOf(o.Background))
	return narrow(nil, bilinear(func(x, y int) pixel { return widen(nil, read(x, y)) }, qx, qy))
}

func bilinear(read func(x, y int) pixel, qx, qy int) pixel {
	var sum pixel
	for dy, wy := range []int{256 - qy&255, qy & 255} {
		for dx, wx := range []int{256 - qx&255, qx & 255} {
			for c, v := range read(qx>>8+dx, qy>>8+dy) {
				sum[c] += int64(wx*wy) * v
			}
		}
	}
	return channels(func(c int) int64 { return (sum[c] + 1<<15) >> 16 })
}

func meshPosition(o op.Mesh, shifts *grid, x, y int) (p [2]int64) {
	b := o.Blocks[y/op.MeshSide*o.BlocksAcross()+x/op.MeshSide]
	side := 1 << b.Shift
	corner := int(b.First) + y%op.MeshSide/side*int(b.Across) + x%op.MeshSide/side
	between := func(from, to int64, at int) int64 { return from + (to-from)*int64(at%side)>>b.Shift }
	for axis := range p {
		along := func(left int) int64 { return between(int64(o.Points[left][axis]), int64(o.Points[left+1][axis]), x) }
		p[axis] = between(along(corner), along(corner+int(b.Across)), y)
		if o.Reach > 0 {
			d := shifts.at(x, y)
			p[axis] += int64(int16(d[2*axis]+d[2*axis+1]<<8)) * int64(o.Reach) >> (op.ShiftBits - op.WarpBits)
		}
		if o.Interpolation == op.Nearest {
			p[axis] = (p[axis] + 512) &^ 1023
		}
	}
	return p
}

func mesh(o op.Mesh, in, shifts *grid, x, y int) pixel {
	p := meshPosition(o, shifts, x, y)
	qx, qy := int(p[0]+2)>>2, int(p[1]+2)>>2
	background, interpolate := pixelOf(o.Background), bilinear
	if in.format == op.Wide {
		background = channels(func(c int) int64 { return int64(o.WideBackground[c]) })
	}
	read := surrounded(in, background)
	if o.Repeat {
		read = in.at
	}
	if o.Interpolation == op.Bicubic {
		interpolate = bicubic
	}
	if in.format == op.Wide {
		return interpolate(read, qx, qy)
	}
	return narrow(o.Curve, interpolate(func(x, y int) pixel { return widen(o.Curve, read(x, y)) }, qx, qy))
}

func bicubic(read func(x, y int) pixel, qx, qy int) pixel {
	return limited(channels(func(c int) int64 {
		var sum int64
		for i, wx := range op.CubicWeights[qx&255] {
			var column int64
			for j, wy := range op.CubicWeights[qy&255] {
				column += int64(wy) * read(qx>>8+i-1, qy>>8+j-1)[c]
			}
			sum += int64(wx) * ((column + 1<<14) >> 15)
		}
		return max((sum+1<<12)>>13, 0)
	}))
}

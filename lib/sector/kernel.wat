;; The point test of fan.ts, on four points at a time. A rough test in 16-bit whole numbers settles all but those next
;; to the outline. They get the very sums of fan.ts, so the answers are the same. rough-fan.ts has the grid.
;;
;; Memory:  0 a chunk of xs   8192 its ys   16384 lane lists   16640 the fan   16896 the indices found
(module
  (memory (export "memory") 9)
  ;; V8 would build a constant vector anew in every round of the loop.
  (global $four (mut i32) (i32.const 4))

  ;; Whether two offsets from the origin are in the half-plane whose inward normal is stored at $side.
  (func $onSide (param $side i32) (param $x v128) (param $y v128) (result i32)
    (i64x2.bitmask
      (f64x2.ge
        (f64x2.add
          (f64x2.mul (v128.load64_splat offset=16640 (local.get $side)) (local.get $x))
          (f64x2.mul (v128.load64_splat offset=16648 (local.get $side)) (local.get $y)))
        (v128.const f64x2 0 0))))

  ;; A bit for each of the two points at $at that is in the fan: three normals, its origin, and two squared radii.
  (func $exactly (param $at i32) (param $wide i32) (result i32)
    (local $x v128) (local $y v128) (local $squared v128) (local $a i32) (local $b i32) (local $c i32)
    (local.set $x (f64x2.sub (v128.load (local.get $at)) (v128.load64_splat (i32.const 16688))))
    (local.set $y (f64x2.sub (v128.load offset=8192 (local.get $at)) (v128.load64_splat (i32.const 16696))))
    (local.set $squared (f64x2.add (f64x2.mul (local.get $x) (local.get $x)) (f64x2.mul (local.get $y) (local.get $y))))
    (local.set $a (call $onSide (i32.const 0) (local.get $x) (local.get $y)))
    (local.set $b (call $onSide (i32.const 16) (local.get $x) (local.get $y)))
    (local.set $c (call $onSide (i32.const 32) (local.get $x) (local.get $y)))
    (i32.and
      (i64x2.bitmask
        (v128.and
          (f64x2.ge (local.get $squared) (v128.load64_splat (i32.const 16704)))
          (f64x2.le (local.get $squared) (v128.load64_splat (i32.const 16712)))))
      (select
        (i32.or (i32.or (local.get $a) (local.get $b)) (local.get $c))
        (i32.and (i32.and (local.get $a) (local.get $b)) (local.get $c))
        (local.get $wide))))

  ;; Tests $count points, a multiple of four, of which the first has the index $first. Appends those inside to the
  ;; $found indices so far, and returns how many there are then. The other parameters are those of a RoughFan.
  (func (export "select")
    (param $count i32) (param $first i32) (param $found i32)
    (param $shiftX f64) (param $shiftY f64) (param $zero f64)
    (param $fromSide i32) (param $toSide i32) (param $wide i32) (param $least i32) (param $most i32) (param $doubt i32)
    (result i32)
    (local $at i32) (local $end i32) (local $out i32) (local $inside i32)
    (local $x v128) (local $y v128) (local $offsets v128) (local $squared v128) (local $margins v128)
    (local $firsts v128) (local $fours v128) (local $shiftXs v128) (local $shiftYs v128) (local $zeros v128)
    (local $fromSides v128) (local $toSides v128) (local $wides v128)
    (local $leasts v128) (local $mosts v128) (local $doubts v128)

    (local.set $end (i32.shl (local.get $count) (i32.const 3)))
    (local.set $out (i32.shl (local.get $found) (i32.const 2)))
    (local.set $firsts (i32x4.splat (local.get $first)))
    (local.set $fours (i32x4.splat (global.get $four)))
    (local.set $shiftXs (f64x2.splat (local.get $shiftX)))
    (local.set $shiftYs (f64x2.splat (local.get $shiftY)))
    (local.set $zeros (i32x4.splat (i32x4.extract_lane 1 (f64x2.splat (local.get $zero)))))
    (local.set $fromSides (i32x4.splat (local.get $fromSide)))
    (local.set $toSides (i32x4.splat (local.get $toSide)))
    (local.set $wides (i32x4.splat (local.get $wide)))
    (local.set $leasts (i32x4.splat (local.get $least)))
    (local.set $mosts (i32x4.splat (local.get $most)))
    (local.set $doubts (i32x4.splat (local.get $doubt)))

    (loop $quads
      ;; The upper halves of four shifted doubles, less that of zero, are their places on the rough grid.
      (local.set $x
        (i32x4.sub
          (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31
            (f64x2.add (v128.load (local.get $at)) (local.get $shiftXs))
            (f64x2.add (v128.load offset=16 (local.get $at)) (local.get $shiftXs)))
          (local.get $zeros)))
      (local.set $y
        (i32x4.sub
          (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31
            (f64x2.add (v128.load offset=8192 (local.get $at)) (local.get $shiftYs))
            (f64x2.add (v128.load offset=8208 (local.get $at)) (local.get $shiftYs)))
          (local.get $zeros)))
      ;; As x, y, x, y... Narrowing saturates, so whatever is far away, infinite or NaN lands outside the radius.
      (local.set $offsets
        (i16x8.narrow_i32x4_s
          (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $x) (local.get $y))
          (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $x) (local.get $y))))
      (local.set $squared (i32x4.dot_i16x8_s (local.get $offsets) (local.get $offsets)))
      ;; How far beyond the nearest bound each point is. A wide fan is the opposite of the narrow one that it leaves.
      (local.set $margins
        (i32x4.max_s
          (i32x4.max_s
            (i32x4.sub (local.get $squared) (local.get $mosts))
            (i32x4.sub (local.get $leasts) (local.get $squared)))
          (v128.xor
            (local.get $wides)
            (i32x4.max_s
              (i32x4.dot_i16x8_s (local.get $offsets) (local.get $fromSides))
              (i32x4.dot_i16x8_s (local.get $offsets) (local.get $toSides))))))
      (local.set $inside (i32x4.bitmask (local.get $margins)))
      (if (i32x4.bitmask (i32x4.sub (i32x4.abs (local.get $margins)) (local.get $doubts)))
        (then
          (local.set $inside
            (i32.or
              (call $exactly (local.get $at) (local.get $wide))
              (i32.shl (call $exactly (i32.add (local.get $at) (i32.const 16)) (local.get $wide)) (i32.const 2))))))

      ;; Four indices are written whatever the answers, those inside first, and kept by moving past them.
      (v128.store offset=16896
        (local.get $out)
        (i32x4.add (local.get $firsts) (v128.load offset=16384 (i32.shl (local.get $inside) (i32.const 4)))))
      (local.set $out (i32.add (local.get $out) (i32.shl (i32.popcnt (local.get $inside)) (i32.const 2))))
      (local.set $firsts (i32x4.add (local.get $firsts) (local.get $fours)))
      (br_if $quads (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 32))) (local.get $end))))
    (i32.shr_u (local.get $out) (i32.const 2))))

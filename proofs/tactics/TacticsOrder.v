(** * One bound is at most another

    [monotone] proves an inequality whose sides have one shape, with each part
    moving the right way.  [at_most] also compares squares, and knows the
    field's stock lemmas: [1 + x <= exp x], [ln x <= x - 1], and that the root
    is subadditive and concave.

    Both are for small goals.  For a long weakening the exporter first pairs off
    the terms, and joins the pairs with the lemmas at the end. *)

From Symbounds Require Export TacticsEqual.

(** ** The same shape *)

Lemma product_by_nonpositive x y z : z <= 0 -> y <= x -> z * x <= z * y.
Proof. nra. Qed.

Lemma power_monotone x y n : 0 <= x -> x <= y -> x ^ n <= y ^ n.
Proof. intros. now apply pow_incr. Qed.

Lemma min_monotone a b c d : a <= c -> b <= d -> Rmin a b <= Rmin c d.
Proof. split_cases; lra. Qed.

Lemma max_monotone a b c d : a <= c -> b <= d -> Rmax a b <= Rmax c d.
Proof. split_cases; lra. Qed.

Lemma difference_monotone a b c d : a <= c -> d <= b -> a - b <= c - d.
Proof. lra. Qed.

(** Later files add the library's own increasing functions. *)
Create HintDb increasing.

Ltac same_shape prove := idtac;
  lazymatch goal with
  | |- _ + _ <= _ + _ => apply Rplus_le_compat; prove
  | |- _ - _ <= _ - _ => apply difference_monotone; prove
  | |- - _ <= - _ => apply Ropp_le_contravar; prove
  | |- ?z * _ <= ?z * _ =>
      first [ apply Rmult_le_compat_l; [side | prove]
            | apply product_by_nonpositive; [side | prove] ]
  | |- ?x * ?z <= ?y * ?z =>
      rewrite (Rmult_comm x z), (Rmult_comm y z); same_shape prove
  | |- _ * _ <= _ * _ => apply Rmult_le_compat; [side | side | prove | prove]
  | |- / _ <= / _ => apply Rinv_le_contravar; [side | prove]
  | |- _ ^ ?n <= _ ^ ?n => apply power_monotone; [side | prove]
  | |- sqrt _ <= sqrt _ => apply sqrt_le_1_alt; prove
  | |- ln _ <= ln _ => apply log_monotone; [side | prove]
  | |- exp _ <= exp _ => apply exp_monotone; prove
  | |- Rpower _ _ <= Rpower _ _ => unfold Rpower; same_shape prove
  | |- Rmin _ _ <= Rmin _ _ => apply min_monotone; prove
  | |- Rmax _ _ <= Rmax _ _ => apply max_monotone; prove
  | |- _ <= Rmin _ _ => apply Rmin_glb; prove
  | |- Rmax _ _ <= _ => apply Rmax_lub; prove
  | |- _ => solve [ auto 1 with increasing nocore ]
  end.

(** For two sides that differ only where a hypothesis compares them. *)
Ltac monotone_products := idtac;
  lazymatch goal with
  | |- ?x <= ?x => apply Rle_refl
  | |- _ => solve [ assumption | same_shape monotone_products | lra ]
  end.

Ltac monotone := unfold Rdiv in *; monotone_products.

(** ** Stock lemmas *)

Lemma root_subadditive x y :
  0 <= x -> 0 <= y -> sqrt (x + y) <= sqrt x + sqrt y.
Proof.
  intros. pose proof (sqrt_pos x). pose proof (sqrt_pos y).
  rewrite <- (sqrt_square (sqrt x + sqrt y)) by lra. apply sqrt_le_1_alt.
  pose proof (sqrt_sqrt x). pose proof (sqrt_sqrt y). nra.
Qed.

Lemma log_below_tangent x : 0 < x -> ln x <= x - 1.
Proof.
  intros. pose proof (exp_ineq1_le (ln x)) as tangent.
  rewrite exp_ln in tangent; lra.
Qed.

Lemma log_above_inverse x : 0 < x -> 1 - / x <= ln x.
Proof.
  intros positive.
  pose proof (log_below_tangent _ (Rinv_0_lt_compat x positive)) as tangent.
  rewrite ln_Rinv in tangent; lra.
Qed.

Lemma le_by_squares x y : 0 <= y -> x ^ 2 <= y ^ 2 -> x <= y.
Proof. nra. Qed.

Inductive stocked (x : R) : Prop := Stocked.

Ltac once_for x :=
  lazymatch goal with
  | _ : stocked x |- _ => fail
  | _ => pose proof (Stocked x)
  end.

(** The square of a difference of roots gives concavity, and the inequality
    between the arithmetic and geometric means. *)
Ltac note_stock_lemmas :=
  repeat match goal with
  | |- context [ln ?x] =>
      once_for (ln x);
      try (note (log_below_tangent x) side; note (log_above_inverse x) side)
  | |- context [sqrt (?x + ?y)] =>
      once_for (sqrt (x + y)); try note (root_subadditive x y) side
  | |- context [sqrt ?x] =>
      match goal with
      | |- context [sqrt ?y] =>
          assert_fails constr_eq x y; once_for (sqrt x - sqrt y);
          pose proof (pow2_ge_0 (sqrt x - sqrt y))
      end
  end.

(** ** Logarithms and squares *)

(** Splits the logarithms in the goal, and in what is known of their signs. *)
Ltac by_split_logs :=
  lazymatch goal with |- context [ln _] => idtac end;
  note_functions side;
  repeat match goal with
  | fact : _ 0 (ln _) |- _ => revert fact
  | fact : _ (ln _) 0 |- _ => revert fact
  end;
  split_logs; repeat split_numeral ln log_of_numeral;
  note_functions side; intros; first [ lra | nonlinear ].

Ltac by_arithmetic :=
  solve [ by_split_logs
        | side
        | note_stock_lemmas; sign_by_arithmetic side ].

Ltac by_squares :=
  lazymatch goal with |- context [sqrt _] => idtac end;
  apply le_by_squares; [side |]; split_roots; apply le_by_difference;
  lazymatch goal with |- 0 <= ?gap => field_simplify gap end;
  [unfold Rdiv | side_condition ..];
  repeat match goal with
  | |- context [sqrt ?x ^ S (S ?n)] => rewrite (power_of_root x n) by side
  end;
  rewrite ?pow_O, ?pow_1; by_arithmetic.

Ltac at_most_products := idtac;
  lazymatch goal with
  | |- ?x <= ?x => apply Rle_refl
  | |- 0 <= _ + _ => by_arithmetic
  | |- 0 <= _ => solve [ sign_by_shape at_most_products | by_arithmetic ]
  | |- _ <= _ =>
      solve [ lra
            | numeric
            | apply Req_le; equal_products
            | same_shape at_most_products
            | by_arithmetic
            | by_squares ]
  | |- _ => by_arithmetic
  end.

Ltac at_most :=
  unfold Rdiv in *; try apply Rle_ge;
  lazymatch goal with
  | |- _ = _ => equal
  | |- _ => remove_powers; at_most_products
  end.

(** ** Joining terms *)

Lemma square_of_sum_ge x y a b :
  0 <= x /\ a <= x ^ 2 -> 0 <= y /\ b <= y ^ 2 ->
  0 <= x + y /\ a + b <= (x + y) ^ 2.
Proof. nra. Qed.

(** The inequality of Cauchy and Schwarz, with weights [u] and [v]. *)
Lemma square_of_sum_le x y u v a b :
  0 < u /\ x ^ 2 <= u * a -> 0 < v /\ y ^ 2 <= v * b ->
  0 < u + v /\ (x + y) ^ 2 <= (u + v) * (a + b).
Proof.
  intros [? first] [? second]. split; [lra |].
  apply Rmult_le_reg_l with (u * v); [nra |].
  pose proof (pow2_ge_0 (v * x - u * y)).
  apply (Rmult_le_compat_l (v * (u + v))) in first; [| nra].
  apply (Rmult_le_compat_l (u * (u + v))) in second; nra.
Qed.

Lemma le_by_bounds_on_squares x y w a b :
  0 < w /\ x ^ 2 <= w * a -> 0 <= y /\ b <= y ^ 2 -> w * a <= b -> x <= y.
Proof. intros. apply le_by_squares; lra. Qed.

Ltac square := split; [side_condition | apply Req_le; equal].

Ltac by_slack slack :=
  lazymatch goal with |- ?x <= ?y =>
    assert (0 <= slack) by at_most; assert (y - x = slack) by equal; lra
  end.

Ltac by_bounds_on_squares below above ordered :=
  let joined := fresh in
  pose proof (le_by_bounds_on_squares _ _ _ _ _ below above) as joined;
  lazymatch type of joined with ?x <= ?y -> _ =>
    lazymatch type of ordered with ?x' <= ?y' =>
      assert (y - x = y' - x') by equal;
      specialize (joined ltac:(lra)); lra
    end
  end.

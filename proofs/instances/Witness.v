(** * Assumptions that hold together

    A theorem whose assumptions contradict each other says nothing.  So each
    generated statement comes with an example that meets all of its assumptions
    at once, and these are the parts that examples are made of: a law on two
    points of R^n, classes of constant functions, and the hyperplanes.  Richer
    examples of each kind of class are in Instances.v. *)

From Symbounds Require Export RulesFacts.
From Symbounds Require Import FiniteSupport Regularity McDiarmid.

Definition space : Type := nat -> R.
Definition two_points : law space :=
  bind coin (fun b => point (fun _ => sign b)).
Definition flat (I : Type) (v : R) (_ : I) (_ : space) : R := v.

Definition plane : Type := (space * R)%type.
Definition all_hyperplanes n (p : plane) (z : space) : R :=
  sign_of (dot n (fst p) z + snd p).
Definition all_homogeneous n (p : plane) : space -> R :=
  all_hyperplanes n (fst p, 0).

Lemma two_points_finite : finitely_supported two_points.
Proof.
  apply bind_finitely_supported;
    auto using coin_finitely_supported, point_finitely_supported.
Qed.

Lemma plane_inhabited : inhabited plane.
Proof. exact (inhabits (fun _ => 0, 0)). Qed.

Lemma hyperplanes_example n : hyperplanes (all_hyperplanes n) n.
Proof.
  exists (fun z => z). repeat split.
  - intros v. now exists v.
  - intros [w b]. now exists w, b.
  - intros w b. now exists (w, b).
Qed.

Lemma homogeneous_example n : homogeneous_hyperplanes (all_homogeneous n) n.
Proof.
  exists (fun z => z). repeat split.
  - intros v. now exists v.
  - intros [w b]. now exists w.
  - intros w. now exists (w, 0).
Qed.

Section Constants.
Context {I : Type} (nonempty : inhabited I).
Notation class := (flat I).

Lemma constant_bounded v : bounded_class (class v).
Proof. apply (class_in_range_bounded _ v v). intros i z. cbv. auto. Qed.

Lemma constant_emp_rad v {m} (s : sample space m) : emp_rad (class v) s = 0.
Proof.
  unfold emp_rad, flat.
  rewrite (expect_ext _ _ (fun sigma => signed_total (fun _ => v) s sigma)).
  - rewrite expect_signed_total. lra.
  - intros. now apply sup_const.
Qed.

Lemma constant_rad D v m : rad D (class v) m = 0.
Proof.
  unfold rad. rewrite <- (expect_const (iid D m) 0).
  apply expect_ext, constant_emp_rad.
Qed.

Lemma constant_vc v d : 0 <= d -> vc_at_most (class v) d.
Proof.
  intros ? m s shattered. destruct s as [| k z s]; [easy | exfalso].
  destruct (law_inhabited (signs k)) as [rest].
  destruct (shattered (true ::: rest)) as (i & up & _).
  destruct (shattered (false ::: rest)) as (j & down & _).
  unfold flat in *. cbn in up, down. lra.
Qed.

Lemma constant_growth m : growth (class 1) m = 1.
Proof.
  assert (binary_class (class 1)) by now left. apply Rle_antisym.
  - rewrite <- (binomial_sum_m_0 m) at 2.
    apply sauer; auto using constant_vc, pos_INR.
  - apply growth_at_least; auto. exact (law_inhabited two_points).
Qed.

Lemma constant_size v N : 1 <= N -> size_at_most (class v) N.
Proof.
  destruct nonempty as [i]. exists (cons i nil). split; [easy |].
  exists i. cbn. auto.
Qed.

Lemma constant_vectors v N r {m} (s : sample space m) :
  1 <= N -> 0 <= r -> INR m * v ^ 2 <= r ^ 2 ->
  vectors_at_most (class v) s N /\ norms_at_most (class v) s r.
Proof.
  destruct nonempty as [i]. split.
  - exists (cons i nil). split; [easy |]. exists i. cbn. auto.
  - intro. apply sqrt_le; [easy |]. unfold flat. now rewrite total_const.
Qed.

Lemma constant_linear v r Lambda (x w : R) :
  Rabs x <= r -> Rabs w <= Lambda -> v = w * x ->
    linear_class (class v) r Lambda.
Proof.
  intros ? ? ->. exists real_line, (fun _ => x).
  split; intros; [| exists w]; now rewrite norm_real_line.
Qed.

Lemma zero_linear r Lambda :
  0 <= r -> 0 <= Lambda -> linear_class (class 0) r Lambda.
Proof.
  intros. apply (constant_linear 0 r Lambda 0 0); rewrite ?Rabs_R0; lra.
Qed.

Lemma zero_kernel Lambda :
  0 <= Lambda -> kernel_class (class 0) (fun _ _ => 0) Lambda.
Proof.
  exists real_line, (fun _ => 0). split; [cbn; intros; lra |].
  exists 0. rewrite norm_real_line, Rabs_R0. split; [easy |].
  intros. unfold flat. cbn. lra.
Qed.

Lemma zero_affine r Lambda B :
  0 <= r -> 0 <= Lambda -> 0 <= B -> affine_class (class 0) r Lambda B.
Proof.
  exists (class 0), (fun _ => 0). split; [now apply zero_linear |].
  rewrite Rabs_R0. unfold flat. split; intros; lra.
Qed.

Lemma zero_l1 r Lambda n : 0 <= r -> 0 <= Lambda ->
  l1_class (class 0) r Lambda n.
Proof.
  exists (fun _ _ => 0). split; [intros; now rewrite Rabs_R0 |].
  exists (fun _ => 0). unfold dot, flat. rewrite !sum_below_const, Rabs_R0.
  split; intros; lra.
Qed.

Lemma one_canonical r Lambda :
  0 <= r -> 1 <= r * Lambda -> canonical_hyperplanes (class 1) r Lambda.
Proof.
  exists (class (Lambda * r)). split.
  - apply (constant_linear _ _ _ r Lambda); rewrite ?Rabs_pos_eq; nra.
  - intros. unfold flat, sign_of. rewrite Rabs_pos_eq by lra.
    destruct Rle_dec; lra.
Qed.

Lemma constant_lipschitz (F : I -> space -> R) v L :
  0 <= L -> lipschitz_image (class v) F L.
Proof.
  exists (fun _ _ => v). split; [| easy]. intros _ u u'.
  rewrite Rminus_eq_0, Rabs_R0. side_condition.
Qed.

Lemma constant_shift v v' : shift_of (class v) (class v').
Proof. exists (fun _ => v - v'). intros. unfold flat. ring. Qed.

Lemma constant_hull {J} v v' : v = v' -> in_convex_hull (flat J v) (class v').
Proof. destruct nonempty as [i]. now exists (point i). Qed.

Lemma constant_zero_one : zero_one_class (class 0) (class 1) (fun _ => 1).
Proof. intros i z. symmetry. apply indicator_false. unfold flat. lra. Qed.
End Constants.

Lemma constant_sums {I J K} u v w : inhabited I -> inhabited J ->
  u = v + w -> sums_of (flat K u) (flat I v) (flat J w).
Proof. intros [i] [j] ? k. now exists i, j. Qed.

(** The constant 1 is the hyperplane with no weights and no bias. *)
Lemma hyperplanes_hull {J} n : in_convex_hull (flat J 1) (all_hyperplanes n).
Proof.
  exists (point (fun _ => 0, 0)). intros.
  unfold all_hyperplanes, dot, sign_of, flat.
  cbn [expect point fst snd]. rewrite sum_below_zero by (intros; ring).
  destruct Rle_dec; lra.
Qed.

Lemma one_weight : weights (fun _ : unit => 1).
Proof.
  split; [intros; lra |]. intros [| [] [| [] l]] distinct; cbn; try lra.
  apply List.NoDup_cons_iff in distinct as [[] _]. now left.
Qed.

Lemma zero_trace {m} (s : sample space m) : trace (fun _ _ => 0) s = 0.
Proof. unfold trace. rewrite total_const. ring. Qed.

Ltac nonempty := first [ exact (inhabits tt) | exact plane_inhabited ].

Ltac example_values :=
  rewrite ?constant_emp_rad, ?constant_rad, ?constant_growth by nonempty;
  rewrite ?zero_trace, ?sum_squares_const, ?expect_const, ?Rminus_eq_0,
    ?Rabs_R0.

(** Proves one assumption of an example. *)
Ltac example := cbv beta; intros;
  lazymatch goal with
  | |- vectors_at_most _ _ _ /\ _ => apply constant_vectors; example
  | |- _ /\ _ => split; example
  | |- True => exact I
  | |- inhabited _ => nonempty
  | |- finitely_supported _ => exact two_points_finite
  | |- sign_valued _ => now left
  | |- binary_class (flat _ _) => now left
  | |- binary_class _ => intros ? ?; apply sign_of_values
  | |- in_range _ _ _ => intro; example
  | |- class_in_range (flat _ _) _ _ => intros ? ?; unfold flat; example
  | |- class_in_range _ _ _ =>
      intros i z; unfold error;
      lazymatch goal with |- context [indicator ?P] =>
        pose proof (indicator_range P); lra
      end
  | |- bounded_class (flat _ _) => apply constant_bounded
  | |- bounded_class (fun _ => error _ _) =>
      exact (class_in_range_bounded _ _ _ (errors_in_range _ _))
  | |- bounded_class (fun i z => _ * ?F i z) =>
      assert (bounded_class F) by example; boundedness
  | |- bounded_class _ => apply binary_bounded; example
  | |- pointwise_bounded _ => apply bounded_class_pointwise; example
  | |- swappable _ _ _ => apply finite_support_swappable; example
  | |- margin_swappable _ _ _ _ =>
      apply finite_support_margin_swappable; example
  | |- regular_variable _ _ => apply finite_support_regular; example
  | |- resamplable _ _ _ => apply finite_support_resamplable; example
  | |- prior_swappable _ _ _ _ => intros ? ?; reflexivity
  | |- prior_continuous _ _ _ _ =>
      apply finite_support_prior_continuous; example
  | |- with_confidence _ _ _ => apply with_confidence_sure; example
  | |- widths _ _ _ => exists 0; example
  | |- bounded_differences _ _ => hnf; example
  | |- stable _ _ _ => hnf; unfold flat; example
  | |- martingale_differences _ _ _ _ => hnf; example
  | |- at_most_above_mean _ _ _ => split; [apply bounded_const | example]
  | |- near_mean _ _ _ =>
      intros ?; rewrite expect_const, Rminus_diag_eq, Rabs_R0; example
  | |- variance_at_most _ _ _ =>
      unfold variance_at_most; rewrite !expect_const; example
  | |- weights _ => exact one_weight
  | |- size_at_most _ _ => apply constant_size; example
  | |- vc_at_most (flat _ _) _ => apply constant_vc; example
  | |- hyperplanes _ _ => apply hyperplanes_example
  | |- homogeneous_hyperplanes _ _ => apply homogeneous_example
  | |- canonical_hyperplanes _ _ _ => apply one_canonical; example
  | |- linear_class _ _ _ => apply zero_linear; example
  | |- kernel_class _ _ _ => apply zero_kernel; example
  | |- kernel_radius _ _ => intro; example
  | |- affine_class _ _ _ _ => apply zero_affine; example
  | |- l1_class _ _ _ _ => apply zero_l1; example
  | |- zero_one_class (flat _ _) _ _ => apply constant_zero_one
  | |- zero_one_class _ _ _ => easy
  | |- lipschitz_image _ _ _ => apply constant_lipschitz; example
  | |- scaled_by _ _ _ => hnf; unfold flat; example
  | |- shift_of _ _ => apply constant_shift
  | |- in_convex_hull _ (flat _ _) => apply constant_hull; example
  | |- in_convex_hull _ _ => apply hyperplanes_hull
  | |- sums_of _ _ _ => apply constant_sums; example
  | |- _ => example_values; read_wholes; at_most
  end.

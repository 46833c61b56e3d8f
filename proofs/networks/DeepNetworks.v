(** * Deep networks

    Peeling (Peeling.v) leaves the moment generating function of the first
    layer. With L1 norms that is a maximum over the [2 n] signed coordinates, as
    in Massart's lemma.

    With Frobenius norms and a homogeneous activation, move the size of each
    unit into the weights above it. By Cauchy-Schwarz the network is then
    [Lambda] times one whose later rows have L1 norm 1. Its first layer is a
    linear class, and one sign moves its largest sum by at most [2 r]. *)

From Symbounds Require Export Peeling TwoLayer Norms.

Lemma l1_class_mgf {Z I} (F : I -> Z -> R) r Lambda n {m} (s : sample Z m) t :
  inhabited I -> l1_class F r Lambda n ->
  0 <= r -> 0 <= Lambda -> 1 <= INR n -> 0 <= t ->
  class_mgf F s t
  <= exp (ln (2 * INR n) + (t * Lambda * (r * sqrt (INR m))) ^ 2 / 2).
Proof.
  intros nonempty (x & small & linear) ? ? dimension ?.
  assert (positive : (0 < n)%nat) by now apply (INR_le 1).
  pose proof (corner_range x n positive r small) as range.
  pose proof (class_in_range_bounded _ _ _ range) as bounded_corners.
  pose proof (pos_INR m). pose proof (sqrt_pos (INR m)).
  rewrite exp_plus, exp_ln, Rpow_mult_distr by lra.
  rewrite <- (largest_signed_total_mgf_le (corner x n) s); try nra.
  - apply expect_mono; try boundedness. intros sigma. apply exp_le.
    rewrite Rmult_assoc. apply Rmult_le_compat_l, sup_le; [easy .. |].
    intros i. destruct (linear i) as (w & light & sum).
    rewrite (signed_total_ext _ _ _ _ (fun z _ => sum z)), signed_total_dot.
    etransitivity; [apply Rle_abs | apply dot_le_l1; [| | easy]].
    + rewrite <- (coordinate_le_corners x n O) by easy. apply Rabs_pos.
    + intros k inside. now apply coordinate_le_corners.
  - exact (inhabits (true, O)).
  - now apply corner_vectors.
  - apply norms_at_most_squares; [nra |]. intros j.
    rewrite Rpow_mult_distr, pow2_sqrt, Rmult_comm, <- (total_const _ s)
      by easy.
    apply total_mono. intros z _. specialize (range j z). nra.
Qed.

Theorem l1_network {Z I} (F : I -> Z -> R) m (s : sample Z m) r Lambda depth n :
  inhabited I -> l1_network_class F r Lambda depth n ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda -> 1 <= INR depth -> 1 <= INR n ->
  emp_rad F s
  <= r * Lambda * sqrt (2 * (INR depth * ln 2 + ln (INR n)) / INR m).
Proof.
  intros nonempty class size ? _ deep dimension.
  destruct class as (x & phi & M & small & slope & zero & nonneg & ? & nets).
  destruct depth as [| d]; [cbn in deep; lra |].
  replace (S d - 1)%nat with d in nets by lia. cbv zeta in nets.
  set (first h := exists w, _ /\ forall z, h z = dot n w (x z)) in nets.
  assert (first_zero : first (fun _ => 0)).
  { exists (fun _ => 0). unfold l1_norm, dot. split; intros;
      rewrite sum_below_zero; auto using Rabs_R0, Rmult_0_l. }
  assert (linear : l1_class (all_of first) r (M O) n).
  { exists x. split; [easy | now intros [h ?]]. }
  assert (bounded_first : pointwise_bounded (all_of first))
    by eauto using bounded_class_pointwise, l1_class_bounded.
  assert (root : 0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
  rewrite (emp_rad_subclass (all_of (l1_unit first phi M d)));
    [| easy | now apply units_pointwise_bounded
     | intros i; now exists (exist _ _ (nets i))].
  rewrite (units_emp_rad first phi M) with (c := ln (2 * INR n)) (a := 0)
    (b := r * sqrt (INR m)); try (easy || nra); [| apply ln_nonneg; lra |].
  - replace (INR d * ln 2 + _) with (INR (S d) * ln 2 + ln (INR n))
      by (rewrite ln_mult, S_INR; lra).
    rewrite sqrt_div_alt by lra. set (cost := sqrt (2 * _)).
    transitivity (r * running_product (S d) M * (cost / sqrt (INR m))).
    + rewrite <- (sqrt_sqrt (INR m)) at 2 by lra. right. field. lra.
    + apply Rmult_le_compat_r; [apply div_nonneg, root; apply sqrt_pos | nra].
  - intros t ?. rewrite (l1_class_mgf _ r (M O) n); eauto. apply exp_le. lra.
Qed.

(** ** Frobenius norms *)

Lemma signed_total_differences {Z} (g : Z -> R) r {m} (s : sample Z m) :
  in_range g (- r) r -> bounded_differences (signed_total g s) (fun _ => 2 * r).
Proof.
  intros range k b. induction s as [| j z s IH]; intros sigma inside; [lia |].
  rewrite (sample_S sigma). cbn [replace_point].
  destruct (Nat.eqb_spec k j); cbn [signed_total newest older].
  - specialize (range z). destruct b, (newest sigma); cbn; split_Rabs; lra.
  - rewrite <- (IH (older sigma)) by lia. right. f_equal. ring.
Qed.

Lemma linear_class_mgf {Z I} (F : I -> Z -> R) r {m} (s : sample Z m) t :
  inhabited I -> linear_class F r 1 -> 1 <= INR m -> 0 <= r -> 0 <= t ->
  class_mgf F s t
  <= exp (t * (r * sqrt (INR m)) + (t * (r * sqrt (INR m))) ^ 2 / 2).
Proof.
  intros nonempty linear size ? nonneg.
  pose proof (linear_class_in_range F _ _ linear) as range.
  rewrite Rmult_1_r in range.
  set (f sigma := sup (fun i => signed_total (F i) s sigma)).
  assert (centre : signs m f <= r * sqrt (INR m)).
  { assert (0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
    pose proof (linear_rademacher F r 1 m s nonempty linear size
                  ltac:(easy) Rle_0_1) as small.
    apply (div_le_iff (signs m f) _ (INR m)) in small; [| lra].
    rewrite small.
    rewrite <- (sqrt_sqrt (INR m)) at 2 by lra. right. field. lra. }
  assert (steady : bounded_differences f (fun _ => 2 * r)).
  { apply sup_differences; [intros; boundedness | | easy].
    intros i. now apply signed_total_differences. }
  apply (bounded_differences_mgf_le (fun _ => coin) _ t) in steady; [| easy].
  apply mean_at_most_bounded in steady; [| boundedness].
  apply mean_at_most_bounded; [boundedness |].
  apply (mean_exp_shift _ (t * signs m f) _ _ steady).
  - intros sigma. unfold f, signs, iid. lra.
  - rewrite sum_squares_const, !Rpow_mult_distr, pow2_sqrt by lra. nra.
Qed.

Lemma running_product_ones n : running_product n (fun _ => 1) = 1.
Proof. induction n; cbn; lra. Qed.

Lemma finite_choice {B} (P : nat -> B -> Prop) n : inhabited B ->
  (forall j, (j < n)%nat -> exists b, P j b) ->
  exists f, forall j, (j < n)%nat -> P j (f j).
Proof.
  intros [b]. induction n as [| n IH]; intros each; [now exists (fun _ => b) |].
  destruct IH as [f earlier], (each n) as [last ?]; auto.
  exists (fun j => if Nat.eqb j n then last else f j). intros j ?.
  destruct (Nat.eqb_spec j n) as [-> |]; [easy | apply earlier; lia].
Qed.

Lemma l1_direction n v c : l1_norm n v <= c ->
  exists w, l1_norm n w <= 1 /\ forall j, (j < n)%nat -> v j = c * w j.
Proof.
  intros small. destruct (Rle_lt_dec c 0) as [zero | positive].
  - exists v. split; [lra |]. intros j inside.
    pose proof (le_sum_below n (fun k => Rabs (v k)) j (fun _ => Rabs_pos _)
                  inside : _ <= l1_norm n v).
    replace (v j) with 0; [ring | split_Rabs; lra].
  - exists (fun j => / c * v j). split; [| intros; field; lra].
    rewrite (l1_is_norm n (/ c) 0 v v), Rabs_R0 by (intros; ring).
    rewrite Rabs_pos_eq by auto with real.
    enough (l1_norm n v / c <= 1) by lra. apply div_le_iff; lra.
Qed.

Section Frobenius.
Context {Z : Type} {V : inner_product_space} (x : Z -> V) (phi : R -> R).
Hypothesis homogeneous : forall c u, 0 <= c -> phi (c * u) = c * phi u.

Definition unit_linear h :=
  exists v, norm v <= 1 /\ forall z, h z = inner v (x z).

Lemma frobenius_units d : forall width h size,
  frobenius_layer x phi d width h size ->
  exists c, l2_norm width c = size /\ forall j, (j < width)%nat -> exists g,
    0 <= c j /\ l1_unit unit_linear phi (fun _ => 1) d g /\
    forall z, h j z = c j * g z.
Proof.
  induction d as [| d IH]; intros width h size.
  { intros (u & -> & sum). exists (fun j => norm (u j)). split; [easy |].
    intros j inside. destruct (unit_direction (u j)) as (v & ? & direction).
    exists (fun z => inner v (x z)).
    repeat split; [apply norm_nonneg | now exists v |].
    intros z. now rewrite sum. }
  intros (inputs & h' & below & W & (c & <- & units)%IH & -> & sum).
  apply finite_choice in units as [g units]; [| exact (inhabits (fun _ => 0))].
  pose proof (l2_norm_nonneg inputs c).
  exists (fun j => l2_norm inputs (W j) * l2_norm inputs c). split.
  { now apply l2_norm_scale. }
  intros j inside.
  destruct (l1_direction inputs (fun l => W j l * c l)
              (l2_norm inputs (W j) * l2_norm inputs c)) as (w & light & same).
  { replace (l2_norm inputs (W j))
      with (l2_norm inputs (fun l => Rabs (W j l))).
    - rewrite <- dot_le_l2, <- Rle_abs. apply sum_below_mono.
      intros l [? _]%units. rewrite Rabs_mult, (Rabs_pos_eq (c l)); lra.
    - unfold l2_norm. f_equal. apply sum_below_ext. intros. split_Rabs; lra. }
  exists (fun z => dot inputs w (fun l => phi (g l z))). repeat split.
  - auto using Rmult_le_pos, l2_norm_nonneg.
  - exists inputs, w, g. repeat split; [easy | apply units].
  - intros z. rewrite sum by easy. unfold dot. rewrite <- sum_below_scale.
    apply sum_below_ext. intros l input.
    destruct (units l input) as (? & _ & ->).
    rewrite homogeneous, <- !Rmult_assoc, <- same by easy. ring.
Qed.
End Frobenius.

Theorem frobenius_network {Z I} (F : I -> Z -> R) m (s : sample Z m)
    r Lambda depth :
  inhabited I -> frobenius_network_class F r Lambda depth ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda -> 1 <= INR depth ->
  emp_rad F s
  <= r * Lambda * (1 + sqrt (2 * (INR depth - 1) * ln 2)) / sqrt (INR m).
Proof.
  intros nonempty (V & x & phi & short & slope & homogeneous & nets).
  intros size ? ? deep. destruct depth as [| d]; [cbn in deep; lra |].
  replace (S d - 1)%nat with d in nets by lia. pose proof Rle_0_1.
  assert (zero : phi 0 = 0).
  { rewrite <- (Rmult_0_l 0), homogeneous by lra. ring. }
  assert (first_zero : unit_linear x (fun _ => 0)).
  { exists (origin V). rewrite norm_origin. auto using inner_origin. }
  assert (linear : linear_class (all_of (unit_linear x)) r 1).
  { exists V, x. split; [easy | now intros [h ?]]. }
  pose proof (bounded_class_pointwise _ (linear_class_bounded _ _ _ linear)).
  set (P := l1_unit (unit_linear x) phi (fun _ => 1) d).
  assert (bounded_units : pointwise_bounded (all_of P))
    by now apply units_pointwise_bounded.
  assert (o : P (fun _ => 0)) by now apply zero_unit.
  assert (root : 0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
  transitivity (Lambda * emp_rad (all_of P) s).
  - unfold emp_rad, Rdiv.
    rewrite <- Rmult_assoc, <- expect_scale by boundedness.
    apply div_INR_le, expect_mono; try boundedness. intros sigma.
    pose proof (fun h => le_sup (fun h => signed_total (all_of P h) s sigma) h
                           ltac:(boundedness)) as top.
    apply sup_le; [easy |]. intros i.
    destruct (nets i) as (? & small & (c & <- & units)%frobenius_units);
      [| easy].
    destruct (units O (le_n _)) as (g & ? & member & scaled).
    rewrite (signed_total_ext _ _ _ _ (fun z _ => scaled z)),
      signed_total_scale.
    unfold l2_norm in small. cbn in small.
    rewrite Rplus_0_r, sqrt_square in small by easy.
    generalize (top (exist _ g member)) (top (exist _ _ o)). cbn.
    rewrite (signed_total_zero (fun _ => 0)) by easy. nra.
  - etransitivity; [apply Rmult_le_compat_l; [easy |] |].
    + apply units_emp_rad with (c := 0) (a := r * sqrt (INR m))
        (b := r * sqrt (INR m)); try (easy || nra).
      intros t ?. rewrite (linear_class_mgf _ r); eauto. apply exp_le. lra.
    + rewrite running_product_ones.
      replace (2 * (INR (S d) - 1) * ln 2) with (2 * (INR d * ln 2 + 0))
        by (rewrite S_INR; ring).
      rewrite <- (sqrt_sqrt (INR m)) at 3 by lra. right. field. lra.
Qed.

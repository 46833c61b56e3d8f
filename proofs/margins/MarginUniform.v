(** * Margin bounds for all margins at once

    Apply the Rademacher bound to the ramp losses at each margin
    [rho_k = rho_max / 2^k], [k >= 1], with failure probability
    [delta / (2 k^2)]. That adds [sqrt (ln k / m)] to the bound. Any [rho] lies
    between some [rho_k] and [2 rho_k], which doubles the complexity term, and
    then [k <= log2 (2 rho_max / rho)].

    Once [ln k >= m] the bound is at least 1 and holds surely, so a finite union
    is enough.

    For the empirical form, a union over the empirical bounds would triple the
    added term. Instead the expected complexities of the ramp losses are all
    compared with the one random number [emp_rad F s]. Those events are nested,
    and cost one failure probability together.

    In the code [k] counts from 0, and [S k] is the [k] above. *)

From Symbounds Require Export Margin UnionBound.

(** ** The grid *)

Definition grid (top : R) (k : nat) : R := top / 2 ^ S k.
Definition grid_cost m k : R := sqrt (ln (INR (S k)) / INR m).

Lemma one_le_INR_S k : 1 <= INR (S k).
Proof. rewrite S_INR. pose proof (pos_INR k). lra. Qed.

Lemma grid_positive top k : 0 < top -> 0 < grid top k.
Proof. intros. apply Rdiv_lt_0_compat; [| apply pow_lt]; lra. Qed.

Lemma grid_brackets top rho : 0 < rho <= top ->
  exists k, grid top k <= rho <= 2 * grid top k.
Proof.
  intros range.
  assert (search : forall n, grid top n <= rho ->
    exists k, grid top k <= rho <= 2 * grid top k).
  { induction n as [| n IH]; intros below.
    - exists O. unfold grid in *. lra.
    - destruct (Rle_lt_dec (grid top n) rho); [now apply IH |].
      exists (S n). replace (2 * grid top (S n)) with (grid top n); [lra |].
      unfold grid. cbn. field. apply pow_nonzero. lra. }
  destruct (Pow_x_infinity 2 ltac:(split_Rabs; lra) (top / rho)) as [n large].
  specialize (large (S n) (Nat.le_succ_diag_r n)).
  assert (0 < 2 ^ S n) by (apply pow_lt; lra).
  rewrite Rabs_pos_eq in large by lra.
  apply (search n), div_le_iff; [easy |].
  rewrite Rmult_comm. apply div_le_iff; lra.
Qed.

Lemma grid_cost_le m top rho k : 0 < rho <= 2 * grid top k ->
  grid_cost m k <= sqrt (ln (ln (2 * top / rho) / ln 2) / INR m).
Proof.
  intros range. pose proof (one_le_INR_S k). pose proof ln_lt_2.
  assert (0 < 2 ^ S k) by (apply pow_lt; lra).
  apply sqrt_le_1_alt, div_INR_le, ln_le, le_div_iff; try lra.
  rewrite <- ln_pow by lra. apply ln_le, le_div_iff; try lra.
  rewrite Rmult_comm. apply le_div_iff; unfold grid in range; lra.
Qed.

Lemma grid_cost_eventually m c : 1 <= INR m ->
  exists n, forall k, (n < k)%nat -> c <= grid_cost m k.
Proof.
  intros size. destruct (INR_unbounded (exp (c ^ 2 * INR m))) as [n large].
  exists n. intros k later%lt_INR. apply le_sqrt, le_div_iff; [lra |].
  rewrite <- (ln_exp (_ * _)), S_INR. apply ln_le; [apply exp_pos | lra].
Qed.

Lemma grid_level delta k : 0 < delta -> 0 < delta / (2 * INR (S k) ^ 2) < delta.
Proof.
  intros. pose proof (one_le_INR_S k). assert (1 <= INR (S k) ^ 2) by nra.
  split; [apply lt_div_iff | apply div_lt_iff]; nra.
Qed.

Lemma grid_deviation_le m delta k : 1 <= INR m -> 0 < delta <= 1 ->
  deviation m (delta / (2 * INR (S k) ^ 2))
  <= grid_cost m k + sqrt (ln (2 / delta) / (2 * INR m)).
Proof.
  intros size level. pose proof (one_le_INR_S k). unfold grid_cost.
  rewrite <- sqrt_add_le
    by (apply div_nonneg; [apply ln_nonneg; try apply le_div_iff |]; lra).
  rewrite deviation_split by nra. apply Req_le. f_equal.
  rewrite !ln_div, ln_mult, ln_pow by nra. change (INR 2) with 2. field. lra.
Qed.

(** ** The bounds *)

Section Uniform.
Context {Z I : Type} (D : law Z) (y : Z -> R) (F : I -> Z -> R) (m : nat).

Let ramp_rad rho := rad D (fun i => ramp_loss y rho (F i)) m.

Lemma risk_le_on_grid top delta n :
  inhabited I -> margin_swappable D y F m ->
  1 <= INR m -> 0 < delta < 1 -> 0 < top ->
  with_confidence (iid D m) delta (fun s => forall k, (k <= n)%nat -> forall i,
    risk D y (F i) <= emp_margin_loss y (grid top k) (F i) s
      + 2 * ramp_rad (grid top k)
      + grid_cost m k + sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros nonempty exchange size level top_positive.
  apply with_confidence_grid; [lra |]. intros k.
  pose proof (grid_level delta k). eapply with_confidence_mono.
  - apply (risk_le_ramp_rad D y F m (grid top k)); auto using grid_positive.
    lra.
  - intros s gaps i. specialize (gaps i).
    pose proof (grid_deviation_le m delta k). unfold ramp_rad. lra.
Qed.

Lemma ramp_rad_le_on_grid top delta n :
  sign_valued y -> inhabited I -> pointwise_bounded F ->
  1 <= INR m -> 0 < delta < 1 -> 0 < top ->
  with_confidence (iid D m) delta (fun s => forall k, (k <= n)%nat ->
    ramp_rad (grid top k) <= / grid top k * emp_rad F s + deviation m delta).
Proof.
  intros labels nonempty bounded_F size level top_positive.
  set (t k := (ramp_rad (grid top k) - deviation m delta) * grid top k).
  assert (same : forall k x, t k <= x <->
    ramp_rad (grid top k) <= / grid top k * x + deviation m delta).
  { intros k x. unfold t. rewrite <- le_div_iff by now apply grid_positive.
    lra. }
  eapply with_confidence_mono.
  - apply (with_confidence_nested _ delta t (fun s => emp_rad F s) n).
    intros k. eapply with_confidence_mono; [| intros s; apply same].
    apply ramp_rad_le_emp_rad; auto using grid_positive.
  - intros s above k inside. now apply same, above.
Qed.

(** From the first [n] margins of the grid to all margins, on one sample. *)
Lemma risk_le_off_grid top n (s : sample Z m) i complexity rest :
  1 <= INR m -> 0 <= complexity -> 0 <= rest ->
  (forall k, (n < k)%nat -> 1 <= grid_cost m k) ->
  (forall k, (k <= n)%nat ->
    risk D y (F i) <= emp_margin_loss y (grid top k) (F i) s
      + 2 / grid top k * complexity + grid_cost m k + rest) ->
  forall rho, 0 < rho -> rho <= top ->
    risk D y (F i) <= emp_margin_loss y rho (F i) s + 4 / rho * complexity
      + sqrt (ln (ln (2 * top / rho) / ln 2) / INR m) + rest.
Proof.
  intros size complexity_nonneg rest_nonneg costly on_grid rho positive below.
  destruct (grid_brackets top rho) as [k brackets]; [easy |].
  pose proof (grid_cost_le m top rho k ltac:(lra)) as cost.
  destruct (le_lt_dec k n) as [early%on_grid | late%costly].
  - assert (2 / grid top k <= 4 / rho).
    { replace (2 / grid top k) with (4 * / (2 * grid top k)) by (field; lra).
      apply Rmult_le_compat_l, Rinv_le_contravar; lra. }
    pose proof (emp_margin_loss_mono y (grid top k) rho (F i) s ltac:(lra)).
    nra.
  - assert (0 <= 4 / rho) by (apply div_nonneg; lra).
    pose proof (risk_range y D (F i)).
    pose proof (emp_margin_loss_range y rho (F i) s size). nra.
Qed.

Theorem margin_uniform rho_max delta :
  sign_valued y -> inhabited I -> bounded_class F ->
  margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    risk D y (F i) <= emp_margin_loss y rho (F i) s + 4 / rho * rad D F m
                      + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m)
                      + sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros labels nonempty bounded_F exchange size delta_positive delta_small.
  destruct (Rle_lt_dec rho_max 0) as [no_margin | top_positive].
  { apply with_confidence_sure; intros; lra. }
  destruct (grid_cost_eventually m 1 size) as [n costly].
  eapply with_confidence_mono; [now apply (risk_le_on_grid rho_max delta n) |].
  intros s on_grid i.
  apply (risk_le_off_grid rho_max n); auto using rad_nonneg, sqrt_pos.
  intros k early. specialize (on_grid k early i).
  enough (ramp_rad (grid rho_max k) <= / grid rho_max k * rad D F m) by lra.
  apply ramp_losses_rad_le; auto using grid_positive.
Qed.

Theorem margin_uniform_empirical rho_max delta :
  sign_valued y -> inhabited I -> pointwise_bounded F ->
  margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    risk D y (F i) <= emp_margin_loss y rho (F i) s + 4 / rho * emp_rad F s
                      + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m)
                      + 3 * sqrt (ln (4 / delta) / (2 * INR m))).
Proof.
  intros labels nonempty bounded_F exchange size delta_positive delta_small.
  destruct (Rle_lt_dec rho_max 0) as [no_margin | top_positive].
  { apply with_confidence_sure; intros; lra. }
  destruct (grid_cost_eventually m 1 size) as [n costly].
  pose proof (sqrt_pos (ln (4 / delta) / (2 * INR m))).
  pose proof (deviation_le m 2 4 delta ltac:(lra) ltac:(lra) delta_positive).
  eapply with_confidence_halves.
  - apply (risk_le_on_grid rho_max _ n); routine.
  - apply (ramp_rad_le_on_grid rho_max _ n); routine.
  - intros s. cbv beta. rewrite deviation_split by lra.
    replace (2 / (delta / 2)) with (4 / delta) by (field; lra).
    intros on_grid complexities i.
    apply (risk_le_off_grid rho_max n); auto using emp_rad_nonneg; [lra |].
    intros k early. generalize (on_grid k early i) (complexities k early). lra.
Qed.
End Uniform.

(** * Sub-Gaussian, sub-exponential and sub-gamma variables

    Each tail is Chernoff's method at one [t]. For a sub-exponential variable
    that may be [1 / b], just outside the hypothesis, so it is a limit.

    The exponential of a maximum is at most the sum of the exponentials, and
    Jensen's inequality then bounds the mean of the maximum. *)

From Symbounds Require Export ChernoffMethod.

Theorem subgaussian_mean {Z} (D : law Z) X mu m sigma epsilon :
  subgaussian D X mu sigma -> 1 <= INR m -> 0 < sigma -> 0 <= epsilon ->
  Pr (iid D m) (fun s => mean X s - mu >= epsilon)
  <= exp (- INR m * epsilon ^ 2 / (2 * sigma ^ 2)).
Proof.
  intros light size positive nonneg.
  rewrite (chernoff_method D X mu m _ _ epsilon (light (epsilon / sigma ^ 2)));
    [| easy | apply div_nonneg; nra].
  apply exp_le. right. field. lra.
Qed.

Lemma subgaussian_opp {Z} (D : law Z) X mu sigma :
  subgaussian D X mu sigma -> subgaussian D (fun z => - X z) (- mu) sigma.
Proof.
  intros light t. apply (mean_exp_shift _ 0 _ _ (light (- t))); intros; lra.
Qed.

Lemma Pr_subgaussian_le {Z} (D : law Z) X mu v epsilon :
  (forall t, log_mgf_at_most D X mu t (t ^ 2 * v / 2)) ->
  0 < v -> 0 <= epsilon ->
  Pr D (fun z => X z - mu >= epsilon) <= exp (- epsilon ^ 2 / (2 * v)).
Proof.
  intros light positive nonneg. pose proof (div_nonneg _ v nonneg positive).
  rewrite (Pr_le_mean_exp _ (epsilon / v * epsilon) _ (light (epsilon / v)))
    by (intros; nra).
  apply exp_le. right. field. lra.
Qed.

Lemma subgaussian_total {Z} (laws : nat -> law Z) X mu m c t :
  subgaussian_terms laws X mu c m ->
  log_mgf_at_most (independent laws m) (indexed_total X) (sum_below m mu) t
                  (t ^ 2 * sum_squares c m / 2).
Proof.
  intros light. replace (t ^ 2 * sum_squares c m / 2)
    with (sum_below m (fun k => t ^ 2 * c k ^ 2 / 2)).
  - apply mean_exp_total. intros k inside. now apply light.
  - clear. induction m; cbn [sum_below sum_squares]; lra.
Qed.

Theorem subgaussian_sum {Z} (laws : nat -> law Z) X mu m c epsilon :
  subgaussian_terms laws X mu c m -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (independent laws m)
     (fun s => indexed_total X s - sum_below m mu >= epsilon)
  <= exp (- epsilon ^ 2 / (2 * sum_squares c m)).
Proof.
  intros light nonneg positive. apply Pr_subgaussian_le; [| easy ..]. intros t.
  now apply subgaussian_total.
Qed.

(** ** Maxima *)

Lemma finite_maximum {I} (f : I -> R) l :
  inhabited I -> exists j, forall i, In i l -> f i <= f j.
Proof.
  intros [j]. induction l as [| i l [k IH]]; [now exists j |].
  destruct (Rle_dec (f i) (f k)); [exists k | exists i];
    intros i' [<- | ?%IH]; lra.
Qed.

Lemma sup_attained {I} (f : I -> R) N :
  inhabited I -> count_at_most I N -> exists i, sup f = f i.
Proof.
  intros nonempty (l & _ & all).
  destruct (finite_maximum f l nonempty) as [j top]. exists j.
  pose proof (sup_between f (f j) j (fun i => top i (all i))). lra.
Qed.

(** Jensen's inequality, by the tangent of the exponential at [c]. Cutting [f]
    off at [low] adds at most [exp (t (low - c)) / t] to the mean. *)
Lemma signed_mean_of_mgf {Z} (D : law Z) f t c : 0 < t ->
  log_mgf_at_most D f c t 0 -> signed_mean_at_most D f c.
Proof.
  intros positive mgf eta slack. exists (c + ln (t * eta) / t).
  assert (inverse : 0 < / t) by now apply Rinv_0_lt_compat.
  assert (tangent : forall x, x <= / t * exp (t * (x - c)) + c - / t).
  { intros x. pose proof (exp_ineq1_le (t * (x - c))).
    replace x with (/ t * (1 + t * (x - c)) + c - / t) at 1 by (field; lra).
    nra. }
  apply (mean_at_most_affine D (/ t) (c - / t + eta) _ _ mgf);
    [lra | | rewrite exp_0; lra].
  intros z. apply Rmax_lub; [| specialize (tangent (f z)); lra].
  rewrite (tangent (c + ln (t * eta) / t)) at 1.
  replace (t * (c + ln (t * eta) / t - c)) with (ln (t * eta)) by (field; lra).
  rewrite exp_ln by nra. replace (/ t * (t * eta)) with eta by (field; lra).
  pose proof (exp_pos (t * (f z - c))). nra.
Qed.

Lemma signed_mean_of_nonnegative {Z} (D : law Z) f c :
  nonnegative f -> mean_at_most D f c -> signed_mean_at_most D f c.
Proof.
  intros nonneg small eta slack. exists 0.
  apply (mean_at_most_mono _ _ _ small); [| lra].
  intros z. apply Rmax_lub; [apply nonneg | lra].
Qed.

(** If the mean is minus infinity, [upper_mean] is 0. *)
Lemma upper_mean_le {Z} (D : law Z) f c :
  signed_mean_at_most D f c -> 0 <= c -> upper_mean D f <= c.
Proof.
  intros small nonneg. unfold upper_mean, inf, sup.
  do 2 (destruct decide; [| lra]). destruct completeness as [x least].
  enough (- c <= x) by (cbn; lra).
  apply (proj1 least). now exists (exist _ c small).
Qed.

Section Maximum.
Context {Z I : Type} (D : law Z) (X : I -> Z -> R) (sigma N : R).

Lemma maximum_log_mgf t :
  inhabited I -> count_at_most I N -> subgaussian_class D X sigma -> 1 <= N ->
  log_mgf_at_most D (fun z => sup (fun i => X i z)) 0 t
                  (ln N + t ^ 2 * sigma ^ 2 / 2).
Proof.
  intros nonempty finite light some. pose proof finite as (l & few & all).
  eapply mean_at_most_mono.
  - exact (mean_at_most_list D _ _ l (fun _ _ => exp_nonneg _)
             (fun i => light i t)).
  - intros z. destruct (sup_attained (fun i => X i z) N) as [i ->]; [easy .. |].
    apply (le_list_total (fun i => exp (t * (X i z - 0))));
      auto using exp_nonneg.
  - rewrite exp_plus, exp_ln by lra. auto using Rmult_le_compat_r, exp_nonneg.
Qed.

(** Leaving some slack covers [N = 1], where the best [t] would be 0. *)
Lemma subgaussian_maximum_at_most :
  inhabited I -> count_at_most I N -> subgaussian_class D X sigma ->
  0 < sigma -> 1 <= N ->
  signed_mean_at_most D (fun z => sup (fun i => X i z))
                        (sigma * sqrt (2 * ln N)).
Proof.
  intros nonempty finite light positive some eta slack.
  pose proof (ln_nonneg N some). pose proof (sqrt_pos (2 * ln N)).
  assert (0 < eta / 2 / sigma) by (apply Rdiv_lt_0_compat; lra).
  set (root := sqrt (2 * ln N) + eta / 2 / sigma).
  assert (2 * ln N <= root ^ 2).
  { rewrite <- (pow2_sqrt (2 * ln N)) by lra. unfold root. nra. }
  replace (_ + eta) with (sigma * root + eta / 2) by (unfold root; field; lra).
  apply (signed_mean_of_mgf D _ (root / sigma));
    [apply Rdiv_lt_0_compat; unfold root; lra | | lra].
  apply (mean_exp_shift _ (- root ^ 2) _ _
           (maximum_log_mgf (root / sigma) nonempty finite light some)).
  - intros z. right. field. lra.
  - replace ((root / sigma) ^ 2 * sigma ^ 2) with (root ^ 2) by (field; lra).
    lra.
Qed.

Theorem subgaussian_maximum :
  inhabited I -> count_at_most I N -> subgaussian_class D X sigma ->
  0 < sigma -> 1 <= N ->
  upper_mean D (fun z => sup (fun i => X i z)) <= sigma * sqrt (2 * ln N).
Proof.
  intros. apply upper_mean_le; [now apply subgaussian_maximum_at_most |].
  apply Rmult_le_pos; [lra | apply sqrt_pos].
Qed.

Theorem subgaussian_maximum_tail epsilon :
  inhabited I -> count_at_most I N -> subgaussian_class D X sigma ->
  0 < sigma -> 1 <= N -> 0 <= epsilon ->
  Pr D (fun z => sup (fun i => X i z) >= epsilon)
  <= N * exp (- epsilon ^ 2 / (2 * sigma ^ 2)).
Proof.
  intros nonempty finite light positive _ nonneg.
  rewrite <- (Pr_union_le D (fun i z => X i z - 0 >= epsilon) N _ finite).
  - apply Pr_mono. intros z.
    destruct (sup_attained (fun i => X i z) N) as [i ->]; [easy .. |].
    exists i. lra.
  - intros i. apply Pr_subgaussian_le; [apply light | nra | easy].
  - apply exp_nonneg.
Qed.
End Maximum.

(** ** Heavier tails *)

Theorem subexponential_mean {Z} (D : law Z) X mu m sigma b epsilon :
  subexponential D X mu sigma b ->
  1 <= INR m -> 0 < sigma -> 0 < b -> 0 <= epsilon ->
  Pr (iid D m) (fun s => mean X s - mu >= epsilon)
  <= exp (- INR m * Rmin (epsilon ^ 2 / (2 * sigma ^ 2)) (epsilon / (2 * b))).
Proof.
  intros light size positive scale nonneg. set (p := Pr _ _).
  set (bound t := exp (- INR m * (t * epsilon - t * t * sigma ^ 2 / 2))).
  assert (inside : forall t, 0 <= t < 1 / b -> p <= bound t).
  { intros t [? small%lt_div_iff]; [| easy]. unfold p.
    rewrite (chernoff_method D X mu m t _ _
               (light t ltac:(rewrite Rabs_pos_eq; lra))) by easy.
    apply exp_le. lra. }
  assert (0 < 1 / b) by (apply Rdiv_lt_0_compat; lra).
  destruct (Rlt_le_dec (epsilon / sigma ^ 2) (1 / b)) as [near | far].
  - rewrite (inside (epsilon / sigma ^ 2))
      by (split; [apply div_nonneg; nra | easy]).
    apply exp_le, Rmult_le_compat_neg_l; [lra |].
    rewrite Rmin_l. right. field. lra.
  - transitivity (bound (1 / b)).
    { eapply (le_at_limit bound p 0); [| easy | intros; apply inside; lra].
      unfold bound. differentiate. lra. }
    apply exp_le, Rmult_le_compat_neg_l; [lra |]. rewrite Rmin_r.
    replace (epsilon / (2 * b)) with (1 / b * epsilon / 2) by (field; lra).
    set (t := 1 / b) in *. apply (le_div_iff t) in far; nra.
Qed.

(** With [w = sqrt (2 ln (1/delta) / (m v))] the best [t] is [w / (1 + b w)]. *)
Theorem subgamma_mean {Z} (D : law Z) X mu m variance b delta :
  subgamma D X mu variance b ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < variance -> 0 < b ->
  with_confidence (iid D m) delta (fun s =>
    mean X s - mu <= sqrt (2 * variance * ln (1 / delta) / INR m)
                     + b * ln (1 / delta) / INR m).
Proof.
  intros light size positive small spread scale.
  pose proof (ln_inverse_positive delta (conj positive small)).
  set (w := sqrt (2 * ln (1 / delta) / (INR m * variance))).
  assert (0 <= w) by apply sqrt_pos.
  assert (level : ln (1 / delta) = INR m * variance * w ^ 2 / 2).
  { unfold w. rewrite pow2_sqrt; [field | apply div_nonneg]; nra. }
  replace (2 * variance * _ / _) with ((variance * w) ^ 2)
    by (rewrite level; field; lra).
  rewrite sqrt_pow2 by nra. set (epsilon := variance * w + _).
  assert (nonneg : 0 <= w / (1 + b * w)) by (apply div_nonneg; nra).
  assert (inside : b * (w / (1 + b * w)) < 1).
  { enough (b * w / (1 + b * w) < 1) by lra. apply div_lt_iff; nra. }
  apply with_confidence_of_tail with (fun s => mean X s - mu >= epsilon);
    [| intros; lra].
  rewrite (chernoff_method D X mu m _ _ _ (light _ nonneg inside)) by easy.
  rewrite <- (exp_opp_ln_inverse delta) by easy.
  apply exp_le. right. unfold epsilon. rewrite level. field. nra.
Qed.

Lemma subgamma_tail {Z} (D : law Z) X mu m v b epsilon :
  subgamma D X mu v b -> 1 <= INR m -> 0 < v -> 0 < b -> 0 <= epsilon ->
  Pr (iid D m) (fun s => mean X s - mu >= epsilon)
  <= exp (- INR m * epsilon ^ 2 / (2 * (v + b * epsilon))).
Proof.
  intros light size spread scale far.
  assert (nonneg : 0 <= epsilon / (v + b * epsilon)) by (apply div_nonneg; nra).
  assert (inside : b * (epsilon / (v + b * epsilon)) < 1).
  { enough (b * epsilon / (v + b * epsilon) < 1) by lra.
    apply div_lt_iff; nra. }
  rewrite (chernoff_method D X mu m _ _ _ (light _ nonneg inside)) by easy.
  apply exp_le. right. field. nra.
Qed.

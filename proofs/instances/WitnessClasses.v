(** * Examples for the hypotheses on covers, networks and learners

    One ball covers a class that holds one constant function, and the constant 0
    is a network of any depth. Richer examples are in KnownValuesClasses.v. *)

From Symbounds Require Export DefinitionsClasses UnboundedMeans Witness.

(** ** A set whose points are all at the distance 0 *)

Section OnePoint.
Context {I : Type}.
Notation distance := (fun _ _ : I => 0).

Lemma zero_pseudometric : pseudometric distance.
Proof. split; intros; lra. Qed.

Lemma zero_packings u N :
  0 <= u -> 1 <= N -> packings_at_most distance (fun i => i) u N.
Proof.
  intros ? ? [| i [| j l]] apart; try (cbn; lra).
  generalize (proj1 apart j (in_eq _ _)). lra.
Qed.

Lemma zero_coverable u : inhabited I -> 0 <= u -> coverable distance u.
Proof. intros [i] ?. exists (i :: nil). exists i. cbn. auto. Qed.

Lemma zero_ball n r : 0 <= r -> ball_subset distance n r.
Proof.
  exists (fun _ => 0), (fun _ _ => 0). repeat split; [hnf; intros; lra |].
  now exists (fun _ => 0).
Qed.
End OnePoint.

(** ** One constant function *)

Lemma zero_vector n w : (forall k, w k = 0) -> l2_norm n w = 0.
Proof.
  intros zero. unfold l2_norm, dot. rewrite sum_below_zero; [apply sqrt_0 |].
  intros. rewrite zero. ring.
Qed.

Lemma constants_near {Z m} (s : sample Z m) v v' u :
  - u <= v - v' <= u -> sample_distance s (fun _ => v) (fun _ => v') <= u.
Proof.
  intros near. apply sqrt_le; [lra |].
  destruct m; [rewrite (sample_0 s); unfold mean; cbn; nra |].
  rewrite mean_const by (apply (le_INR 1); lia). nra.
Qed.

Section Constant.
Context {I : Type} (v : R).
Notation class := (flat I v).

Section Sample.
Context {m : nat} (s : sample space m).

Lemma constant_in_ball r : 0 <= r -> in_ball (sample_distance s) class r.
Proof. exists (fun _ => v). intros i. apply constants_near. lra. Qed.

Lemma constant_covered u N :
  0 <= u -> 1 <= N -> covered (sample_distance s) class u N.
Proof.
  exists ((fun _ => v) :: nil). split; [easy |]. exists (fun _ => v).
  split; [now left | apply constants_near; lra].
Qed.

Lemma constant_covered_by_small u N r :
  0 <= u -> 1 <= N -> 0 <= r -> - (u + r) <= v <= u + r ->
  covered_by_small class s u N r.
Proof.
  intros. assert (exists c, - r <= c <= r /\ - u <= v - c <= u) as (c & ? & ?).
  { exists (Rmax (- r) (Rmin r v)). unfold Rmax, Rmin.
    repeat destruct Rle_dec; lra. }
  exists ((fun _ => c) :: nil). repeat split; [easy | |].
  - exists (fun _ => c). split; [now left | now apply constants_near].
  - intros g [<- | []]. apply constants_near. lra.
Qed.

Lemma constant_entropy a b g :
  0 <= a -> (forall u, a < u -> u <= b -> 0 <= g u) ->
  entropy_at_most class s a b g.
Proof.
  intros ? nonneg u [? ?]. apply constant_covered; [lra |].
  rewrite <- exp_0. auto using exp_le.
Qed.

Lemma constant_inverse_square A : inverse_square_entropy class s A.
Proof.
  intros u ?. apply constant_covered; [lra |]. rewrite <- exp_0.
  apply exp_le, div_nonneg; nra.
Qed.

Lemma constant_entropy_integral a b J :
  0 <= a -> 0 <= J -> entropy_integral_at_most class s a b J.
Proof.
  exists (fun _ => 1). split; [intros; apply constant_covered; lra |].
  intros u n _ _ _. rewrite sum_below_zero; [easy |].
  intros. rewrite ln_1, sqrt_0. ring.
Qed.
End Sample.

Let no_change : Rabs (v - v) = 0.
Proof. split_Rabs; lra. Qed.

Lemma constant_uniformly_covered u N :
  inhabited I -> 0 <= u -> 1 <= N -> uniformly_covered class u N.
Proof.
  intros [i] ? ?. exists (i :: nil). split; [easy |]. exists i.
  split; [now left |]. unfold flat. now rewrite no_change.
Qed.

Lemma constant_lipschitz_in K : lipschitz_in class (fun _ _ => 0) K.
Proof. intros i j z. unfold flat. lra. Qed.

Lemma constant_vector_image H n K :
  0 <= K -> vector_lipschitz_image H n class K.
Proof.
  intros ? z i j. unfold flat. rewrite no_change.
  apply Rmult_le_pos; [easy | apply sqrt_pos].
Qed.

Lemma constant_lipschitz_class K Lambda n :
  0 <= K -> 0 <= Lambda -> lipschitz_class class K Lambda n.
Proof.
  exists (fun _ _ => 0). split; [| now apply constant_vector_image].
  intros i. now rewrite zero_vector.
Qed.

Lemma constant_scores {J} k c :
  inhabited I -> c = v -> scores_in k (fun (_ : J) _ _ => c) class.
Proof. intros [i] ? j. now exists i. Qed.

Lemma constant_learner {m} (A : sample space m -> I) K r a :
  0 <= K -> 0 <= r -> regularized_learner class A K r a.
Proof.
  exists real_line, (fun _ => 0). repeat split; [| | now right].
  - intros i j t _. exists i. unfold flat. split; intros; lra.
  - intros i j z. unfold flat. rewrite no_change.
    repeat apply Rmult_le_pos; (easy || apply sqrt_pos).
Qed.
End Constant.

(** ** The constant 0 as a network *)

Lemma zero_map K : 0 <= K -> lipschitz (fun _ => 0) K.
Proof. intros ? u v. rewrite Rminus_0_r, Rabs_R0. side_condition. Qed.

Section Zero.
Context {I : Type} (r Lambda : R).
Notation class := (flat I 0).

Lemma zero_centred_image F K : 0 <= K -> centred_lipschitz_image class F K.
Proof. exists (fun _ _ => 0). auto using zero_map. Qed.

Hypotheses (radius : 0 <= r) (norms : 0 <= Lambda).

Let no_input : norm (V := real_line) 0 = 0.
Proof. now rewrite norm_real_line, Rabs_R0. Qed.

Lemma zero_two_layer : two_layer_class class r Lambda.
Proof.
  exists real_line, (fun _ => 0). split; [now rewrite no_input |].
  now exists O, (fun _ => 0), (fun _ => 0).
Qed.

Lemma zero_l1_network depth n :
  1 <= INR depth -> l1_network_class class r Lambda depth n.
Proof.
  intros deep%(INR_le 1). exists (fun _ _ => 0), (fun _ => 0), (fun _ => 0).
  repeat split; [now rewrite Rabs_R0 | apply zero_map; lra | now right | |].
  { destruct depth; [lia | cbn; lra]. }
  intros first i. unfold flat. destruct (depth - 1)%nat.
  - exists (fun _ => 0). unfold l1_norm, dot. rewrite !sum_below_const, Rabs_R0.
    split; intros; lra.
  - exists O, (fun _ => 0), (fun _ _ => 0). repeat split; [now right | lia].
Qed.

Lemma zero_frobenius_network depth :
  frobenius_network_class class r Lambda depth.
Proof.
  exists real_line, (fun _ => 0), (fun _ => 0).
  repeat split; [now rewrite no_input | apply zero_map; lra | intros; lra |].
  exists 0. split; [easy |]. unfold flat. generalize (depth - 1)%nat.
  intros d. generalize 1%nat. induction d as [| d IH]; intros width.
  - exists (fun _ => 0). rewrite zero_vector by easy.
    split; [easy | intros; cbn; lra].
  - exists O, (fun _ _ => 0), 0, (fun _ _ => 0). repeat split; [easy | lra].
Qed.
End Zero.

(** ** Weights for a sequence of classes *)

Lemma halving_weights : weights (fun k => (/ 2) ^ S k).
Proof.
  set (p k := (/ 2) ^ S k).
  assert (forall k, 0 < p k) by (intro; apply pow_lt; lra).
  split; [easy |].
  assert (below : forall n l, NoDup l -> (forall k, In k l -> (k < n)%nat) ->
            list_total p l <= 1 - (/ 2) ^ n).
  { induction n as [| n IH]; intros l distinct small.
    { destruct l as [| k l]; [cbn; lra |].
      now specialize (small k (in_eq _ _)). }
    assert (fewer : forall l', NoDup l' -> incl l' l -> ~ In n l' ->
              list_total p l' <= 1 - (/ 2) ^ n).
    { intros l' ? part absent. apply IH; [easy |]. intros k listed.
      specialize (small k (part k listed)).
      assert (k <> n) by congruence. lia. }
    assert (0 < (/ 2) ^ n) by (apply pow_lt; lra).
    destruct (classic (In n l)) as [(front & back & ->)%in_split | absent].
    - apply NoDup_remove in distinct as [distinct absent].
      specialize (fewer _ distinct ltac:(auto with datatypes) absent).
      rewrite list_total_app in *. cbn [list_total]. unfold p at 2. cbn. lra.
    - specialize (fewer l distinct (incl_refl l) absent). cbn. lra. }
  intros l distinct. replace (fold_right _ _ l) with (list_total p l)
    by (clear; induction l; cbn [list_total fold_right]; congruence).
  rewrite (below (S (list_max l)) l distinct).
  - pose proof (pow_lt (/ 2) (S (list_max l))). lra.
  - intros k. rewrite Nat.lt_succ_r. revert k.
    now apply Forall_forall, list_max_le.
Qed.

(** * The textbook classes satisfy the hypotheses

    The theorems describe a class by a property, such as [linear_class] or
    [hyperplanes]. Here the usual classes are shown to have it: balls in R^n,
    expansions in any positive semidefinite kernel (what a support vector
    machine returns), and the hyperplanes of R^n. *)

From Symbounds Require Export FiniteSupport Hyperplanes.

(** ** Euclidean space *)

Definition euclidean (n : nat) : inner_product_space.
Proof.
  refine {| vector := nat -> R; origin _ := 0;
            add_multiple c u v k := c * u k + v k; inner := dot n |};
    intros; unfold dot; induction n as [| n IH]; cbn; nra.
Defined.

Lemma ball_linear_class {Z} (V : inner_product_space) (x : Z -> V) r Lambda :
  (forall z, norm (x z) <= r) ->
  linear_class (fun (w : {w : V | norm w <= Lambda}) z =>
                  inner (proj1_sig w) (x z)) r Lambda.
Proof.
  intros radius. exists V, x. split; [easy |]. intros [w small]. now exists w.
Qed.

(** ** Kernels *)

Section Kernel.
Context {Z : Type} (K : Z -> Z -> R).

(** The function sum_j alpha_j K(x_j, .), from the pairs (alpha_j, x_j). *)
Definition expansion (alpha : list (R * Z)) (z : Z) : R :=
  weighted_total alpha (fun x => K x z).

Definition gram_form (alpha beta : list (R * Z)) : R :=
  weighted_total alpha (expansion beta).

Hypothesis symmetric : forall x z, K x z = K z x.
Hypothesis semidefinite : forall alpha, 0 <= gram_form alpha alpha.

Lemma gram_form_symmetric alpha beta :
  gram_form alpha beta = gram_form beta alpha.
Proof.
  unfold gram_form, expansion, weighted_total.
  induction alpha as [| [a x] alpha IH]; cbn.
  - induction beta as [| atom beta IH]; cbn; lra.
  - rewrite IH, <- list_total_scale, <- list_total_add. f_equal.
    extensionality atom. rewrite (symmetric x). ring.
Qed.

Definition kernel_space : inner_product_space.
Proof.
  refine {| vector := list (R * Z); origin := nil; inner := gram_form;
            add_multiple c u v :=
              map (fun atom => (c * fst atom, snd atom)) u ++ v |};
    [easy | | exact gram_form_symmetric | exact semidefinite].
  intros c u v w. unfold gram_form. rewrite <- weighted_total_scale.
  apply list_total_app.
Defined.

Theorem expansions_kernel_class {I} (alpha : I -> list (R * Z)) Lambda :
  (forall i, sqrt (gram_form (alpha i) (alpha i)) <= Lambda) ->
  kernel_class (fun i => expansion (alpha i)) K Lambda.
Proof.
  intros small. exists kernel_space, (fun z => (1, z) :: nil). split.
  - intros z z'. rewrite symmetric. cbn. ring.
  - intros i. exists (alpha i). split; [apply small |]. intros z.
    rewrite inner_symmetric. cbn. ring.
Qed.
End Kernel.

(** ** Hyperplanes *)

Lemma all_hyperplanes n :
  hyperplanes (fun plane x => sign_of (dot n (fst plane) x + snd plane)) n.
Proof.
  exists (fun x => x). repeat split.
  - intros v. now exists v.
  - intros [w b]. now exists w, b.
  - intros w b. now exists (w, b).
Qed.

Lemma all_homogeneous_hyperplanes n :
  homogeneous_hyperplanes (fun w x => sign_of (dot n w x + 0)) n.
Proof. exists (fun x => x). repeat split; intros v; now exists v. Qed.

// Command operators applies, extracts and watches five third-party kinds, and fails at the first surprise.
package main

import (
	"context"
	"flag"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"

	certs "github.com/crdbind/crdbind/golden/_work/go/operators/api/cert-manager.io/v1"
	flink "github.com/crdbind/crdbind/golden/_work/go/operators/api/flink.apache.org/v1beta1"
	gateway "github.com/crdbind/crdbind/golden/_work/go/operators/api/gateway.networking.k8s.io/v1"
	keda "github.com/crdbind/crdbind/golden/_work/go/operators/api/keda.sh/v1alpha1"
	monitoring "github.com/crdbind/crdbind/golden/_work/go/operators/api/monitoring.coreos.com/v1"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(certs.AddToScheme, flink.AddToScheme, gateway.AddToScheme, keda.AddToScheme, monitoring.AddToScheme)
	must("register", builder.AddToScheme(scheme))
	flag.Parse()
	restConfig, err := config.GetConfig()
	must("read the kubeconfig", err)
	c, err := client.New(restConfig, client.Options{Scheme: scheme})
	must("connect", err)
	informers, err := cache.New(restConfig, cache.Options{Scheme: scheme})
	must("make the cache", err)
	go func() { must("run the cache", informers.Start(ctx)) }()
	informers.WaitForCacheSync(ctx)
	server := server{ctx, c, informers}

	scenario[*certs.Certificate, *certs.CertificateApplyConfiguration]{
		object: &certs.Certificate{}, list: &certs.CertificateList{}, blank: certs.ApplyCertificate,
		extract: certs.ExtractCertificate, extractStatus: certs.ExtractCertificateStatus,
		first: func(a *certs.CertificateApplyConfiguration) {
			a.WithSpec(certs.ApplyCertificateSpec().WithSecretName("tls").WithIssuerRef(certs.ApplyCertificateIssuerRef().WithName("ca")))
		},
		second: func(a *certs.CertificateApplyConfiguration) {
			a.WithSpec(certs.ApplyCertificateSpec().WithDNSNames("a.example"))
		},
		change: func(a *certs.CertificateApplyConfiguration) { a.Spec.WithSecretName("renewed") },
		status: func(a *certs.CertificateApplyConfiguration) {
			a.WithStatus(certs.ApplyCertificateStatus().WithRevision(0).WithConditions(certs.ApplyCertificateCondition().WithType("Ready").WithStatus("True")))
		},
		spoil: `{"status":{"notAfter":"2030-01-02t03:04:05z"}}`, badPath: "status.notAfter",
	}.run(server)

	scenario[*monitoring.ServiceMonitor, *monitoring.ServiceMonitorApplyConfiguration]{
		object: &monitoring.ServiceMonitor{}, list: &monitoring.ServiceMonitorList{}, blank: monitoring.ApplyServiceMonitor,
		extract: monitoring.ExtractServiceMonitor, extractStatus: monitoring.ExtractServiceMonitorStatus,
		first: func(a *monitoring.ServiceMonitorApplyConfiguration) {
			a.WithSpec(monitoring.ApplyServiceMonitorSpec().WithEndpoints(monitoring.ApplyServiceMonitorEndpoint().WithPort("web")).
				WithSelector(metav1ac.LabelSelector().WithMatchLabels(map[string]string{"app": "shop"})))
		},
		second: func(a *monitoring.ServiceMonitorApplyConfiguration) {
			a.WithSpec(monitoring.ApplyServiceMonitorSpec().WithJobLabel(""))
		},
		change: func(a *monitoring.ServiceMonitorApplyConfiguration) { a.Spec.Endpoints[0].WithPath("/stats") },
		status: func(a *monitoring.ServiceMonitorApplyConfiguration) {
			binding := monitoring.ApplyWorkloadBinding().WithGroup("monitoring.coreos.com").WithResource("prometheuses").WithNamespace("default").WithName("main")
			a.WithStatus(monitoring.ApplyServiceMonitorStatus().WithBindings(binding))
		},
		spoil: `{"spec":{"endpoints":[{"targetPort":4294967296}]}}`, badPath: "spec.endpoints[0].targetPort",
	}.run(server)

	scenario[*gateway.HTTPRoute, *gateway.HTTPRouteApplyConfiguration]{
		object: &gateway.HTTPRoute{}, list: &gateway.HTTPRouteList{}, blank: gateway.ApplyHTTPRoute,
		extract: gateway.ExtractHTTPRoute, extractStatus: gateway.ExtractHTTPRouteStatus,
		first: func(a *gateway.HTTPRouteApplyConfiguration) {
			a.WithSpec(gateway.ApplyHTTPRouteSpec().WithHostnames("a.example"))
		},
		second: func(a *gateway.HTTPRouteApplyConfiguration) {
			a.WithSpec(gateway.ApplyHTTPRouteSpec().WithParentRefs())
		},
		change: func(a *gateway.HTTPRouteApplyConfiguration) { a.Spec.WithHostnames("b.example") },
		status: func(a *gateway.HTTPRouteApplyConfiguration) {
			a.WithStatus(gateway.ApplyHTTPRouteStatus().WithParents())
		},
		spoil: `{"status":{"parents":[{"parentRef":{"name":"a"},"controllerName":"a.example/b","conditions":[
			{"type":"Accepted","status":"True","reason":"Fine","message":"ok","lastTransitionTime":"2030-01-02t03:04:05z"}]}]}}`,
		badPath: "status.parents[0].conditions[0].lastTransitionTime",
	}.run(server)

	scenario[*keda.ScaledObject, *keda.ScaledObjectApplyConfiguration]{
		object: &keda.ScaledObject{}, list: &keda.ScaledObjectList{}, blank: keda.ApplyScaledObject,
		extract: keda.ExtractScaledObject, extractStatus: keda.ExtractScaledObjectStatus,
		first: func(a *keda.ScaledObjectApplyConfiguration) {
			a.WithSpec(keda.ApplyScaledObjectSpec().WithScaleTargetRef(keda.ApplyScaledObjectScaleTargetRef().WithName("shop")).
				WithTriggers(keda.ApplyScaledObjectTrigger().WithType("cpu").WithMetadata(nil)))
		},
		second: func(a *keda.ScaledObjectApplyConfiguration) {
			a.WithSpec(keda.ApplyScaledObjectSpec().WithMinReplicaCount(0))
		},
		change: func(a *keda.ScaledObjectApplyConfiguration) { a.Spec.ScaleTargetRef.WithName("till") },
		status: func(a *keda.ScaledObjectApplyConfiguration) {
			a.WithStatus(keda.ApplyScaledObjectStatus().WithOriginalReplicaCount(1))
		},
		spoil: `{"status":{"lastActiveTime":"2030-01-02t03:04:05z"}}`, badPath: "status.lastActiveTime",
	}.run(server)

	scenario[*flink.FlinkDeployment, *flink.FlinkDeploymentApplyConfiguration]{
		object: &flink.FlinkDeployment{}, list: &flink.FlinkDeploymentList{}, blank: flink.ApplyFlinkDeployment,
		extract: flink.ExtractFlinkDeployment, extractStatus: flink.ExtractFlinkDeploymentStatus,
		first: func(a *flink.FlinkDeploymentApplyConfiguration) {
			// corev1.Container always writes resources, so an extracted atomic list has them whether or not they were set.
			container := corev1ac.Container().WithName("main").WithResources(corev1ac.ResourceRequirements())
			a.WithSpec(flink.ApplyFlinkDeploymentSpec().WithPodTemplate(flink.ApplyPod().WithSpec(corev1ac.PodSpec().WithContainers(container))))
		},
		second: func(a *flink.FlinkDeploymentApplyConfiguration) {
			a.WithSpec(flink.ApplyFlinkDeploymentSpec().WithImage("flink"))
		},
		change: func(a *flink.FlinkDeploymentApplyConfiguration) { a.Spec.PodTemplate.Spec.WithHostname("job") },
		status: func(a *flink.FlinkDeploymentApplyConfiguration) {
			a.WithStatus(flink.ApplyFlinkDeploymentStatus().WithError(""))
		},
		spoil:   `{"spec":{"podTemplate":{"spec":{"containers":[{"name":"main","resources":{"limits":{"memory":"2g"}}}]}}}}`,
		badPath: "spec.podTemplate.spec.containers[0].resources.limits.memory",
	}.run(server)
}
